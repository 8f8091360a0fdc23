package io.openmessaging.benchmark.driver.kafka.bounded;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates many clients in parallel: all of them, or none. */
public final class ClientBatch {
    private static final Logger LOG = LoggerFactory.getLogger(ClientBatch.class);
    private static final int THREADS = 16;

    private ClientBatch() {}

    /**
     * The clients, in the order of their requests. A factory that fails or is interrupted closes its own client.
     *
     * @param limit how long any one client may take
     */
    public static <R, C extends AutoCloseable> List<C> create(List<R> requests, Function<R, C> factory, Duration limit)
            throws InterruptedException {

        ExecutorService pool = Executors.newFixedThreadPool(THREADS, work -> Background.daemon("kafka-create", work));
        List<C> clients = new ArrayList<>();
        List<CompletableFuture<C>> started = requests.stream()
                .map(request -> Background.call(pool, () -> factory.apply(request)))
                .toList();
        try {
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
                abandon(started, pool);
            }
        }
    }

    /** Closes each client on a thread of its own, even one that is ready only after this has returned. */
    private static <C extends AutoCloseable> void abandon(List<CompletableFuture<C>> started, ExecutorService pool)
            throws InterruptedException {
        Executor closer = work -> Background.daemon("kafka-abandon", work).start();
        Map<Future<C>, Future<?>> closings = new HashMap<>();
        started.forEach(client -> closings.put(client, client.thenAcceptAsync(ClientBatch::close, closer)));
        pool.awaitTermination(Background.CLOSE_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        closings.keySet().removeIf(client -> !client.isDone());
        new Deadline(Background.CLOSE_LIMIT).failures(closings);
    }

    private static void close(AutoCloseable client) {
        try {
            client.close();
        } catch (Exception e) {
            LOG.warn("Closing a client failed: {}", BenchmarkException.describe(e));
        }
    }
}
