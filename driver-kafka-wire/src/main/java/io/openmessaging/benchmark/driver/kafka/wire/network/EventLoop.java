package io.openmessaging.benchmark.driver.kafka.wire.network;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that serves the connections and alarms of any number of clients. */
public final class EventLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventLoop.class);
    private static final Duration END_LIMIT = Timeouts.scaled(Duration.ofSeconds(5));

    final Selector selector;
    final ReceiveBuffers plainBuffers = new ReceiveBuffers(ByteBuffer::allocateDirect);

    /** Java's ciphers work on arrays. */
    final ReceiveBuffers secureBuffers = new ReceiveBuffers(ByteBuffer::allocate);

    private final Thread thread;
    private final Set<ClientConnections> clients = ConcurrentHashMap.newKeySet();
    private final Queue<ClientConnections> woken = new ConcurrentLinkedQueue<>();
    private final NavigableSet<Alarm> alarms =
            new TreeSet<>(Comparator.comparingLong(Alarm::nanos).thenComparingLong(Alarm::number));
    private final Consumer<SelectionKey> attend = EventLoop::attend;
    private long alarmsSet;
    private volatile @Nullable BenchmarkException end;

    record Alarm(long nanos, long number, ClientConnections client) {}

    public EventLoop(String name) {
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw BenchmarkException.because("Cannot start " + name, e);
        }
        thread = Background.daemon(name, this::run);
        thread.start();
    }

    private void run() {
        try (selector) {
            while (end == null) {
                select();
                for (ClientConnections client = woken.poll(); client != null; client = woken.poll()) {
                    client.woken();
                }
                long now = System.nanoTime();
                while (!alarms.isEmpty() && alarms.first().nanos() - now <= 0) {
                    Objects.requireNonNull(alarms.pollFirst()).client().alarmed();
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            LOG.error("{} stopped", thread.getName(), e);
            end = BenchmarkException.because(thread.getName() + " stopped", e);
        }
        clients.forEach(client -> client.stop(Objects.requireNonNull(end)));
    }

    private void select() throws IOException {
        long nanos = alarms.isEmpty() ? Long.MAX_VALUE : alarms.first().nanos() - System.nanoTime();
        if (nanos <= 0 || !woken.isEmpty()) {
            selector.selectNow(attend);
        } else {
            selector.select(attend, Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(nanos) + 1));
        }
    }

    private static void attend(SelectionKey key) {
        ((BrokerConnection) key.attachment()).selected();
    }

    boolean isCurrent() {
        return thread.equals(Thread.currentThread());
    }

    void add(ClientConnections client) {
        clients.add(client);
        BenchmarkException cause = end;
        if (cause != null) {
            client.stop(cause);
        }
    }

    void remove(ClientConnections client) {
        clients.remove(client);
    }

    /** May be called on any thread. */
    void wake(ClientConnections client) {
        woken.add(client);
        if (!isCurrent()) {
            selector.wakeup();
        }
    }

    /** Only on this loop's thread. */
    Alarm replace(@Nullable Alarm earlier, long nanos, ClientConnections client) {
        if (earlier != null) {
            alarms.remove(earlier);
        }
        Alarm alarm = new Alarm(nanos, alarmsSet++, client);
        alarms.add(alarm);
        return alarm;
    }

    /** Stops the clients that are left. */
    @Override
    public void close() {
        end = new BenchmarkException("the client is closed");
        selector.wakeup();
        if (!Background.awaitEnd(thread, END_LIMIT)) {
            throw new BenchmarkException(thread.getName() + " did not end within " + Quantities.format(END_LIMIT));
        }
    }
}
