package io.openmessaging.benchmark.driver.kafka.bounded;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates many clients in parallel: all of them, or none. */
public final class ClientBatch<C extends AutoCloseable> {
    private static final Logger LOG = LoggerFactory.getLogger(ClientBatch.class);
    private static final int THREADS = 16;

    private final List<C> created = new ArrayList<>();
    private boolean abandoned;

    private ClientBatch() {}

    /**
     * The clients, in the order of their requests. A factory that fails or is interrupted closes its own client.
     *
     * @param limit how long any one client may take
     */
    public static <R, C extends AutoCloseable> List<C> create(List<R> requests, Function<R, C> factory, Duration limit)
            throws InterruptedException {
        ClientBatch<C> batch = new ClientBatch<>();
        ExecutorService pool = Executors.newFixedThreadPool(THREADS, work -> Background.daemon("kafka-create", work));
        List<C> clients = new ArrayList<>();
        try {
            List<Future<C>> started = requests.stream()
                    .map(request -> pool.submit(() -> batch.keep(factory.apply(request))))
                    .toList();
            for (Future<C> client : started) {
                clients.add(client.get(limit.toMillis(), TimeUnit.MILLISECONDS));
            }
            return clients;
        } catch (ExecutionException e) {
            throw new BenchmarkException(BenchmarkException.describe(e), e.getCause());
        } catch (TimeoutException e) {
            throw new BenchmarkException(
                    "A Kafka client was not ready within " + Quantities.format(limit)
                            + "; check that the brokers are up and that this host reaches them",
                    e);
        } finally {
            pool.shutdownNow();
            if (clients.size() < requests.size()) {
                batch.abandon();
                pool.awaitTermination(Background.CLOSE_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
            }
        }
    }

    private C keep(C client) {
        synchronized (this) {
            if (!abandoned) {
                created.add(client);
                return client;
            }
        }
        close(client);
        return client;
    }

    private void abandon() {
        List<Thread> closers;
        synchronized (this) {
            abandoned = true;
            closers = created.stream()
                    .map(client -> Background.daemon("kafka-abandon", () -> close(client)))
                    .toList();
        }
        closers.forEach(Thread::start);
        Deadline deadline = new Deadline(Background.CLOSE_LIMIT);
        closers.forEach(closer -> Background.awaitEnd(closer, Duration.ofMillis(deadline.millisLeft())));
    }

    private static void close(AutoCloseable client) {
        try {
            client.close();
        } catch (Exception e) {
            LOG.warn("Closing a client failed: {}", BenchmarkException.describe(e));
        }
    }
}
