package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.LeaderConnections;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that owns a client's connections, and closes them however its work ends. */
final class NetworkThread {
    private static final Logger LOG = LoggerFactory.getLogger(NetworkThread.class);
    private static final Duration END_LIMIT = Duration.ofSeconds(5);

    private final LeaderConnections network;
    private final Thread thread;

    NetworkThread(String name, LeaderConnections network, Runnable work, Consumer<BenchmarkException> onDeath) {
        this.network = network;
        thread = Background.daemon(name, () -> {
            try (network) {
                work.run();
            }
        });
        thread.setUncaughtExceptionHandler((unused, failure) -> {
            LOG.error("{} stopped", name, failure);
            onDeath.accept(BenchmarkException.because(name + " stopped", failure));
        });
    }

    /** Makes a client on new connections, and closes them if that fails. */
    static <C> C open(AbstractConfig config, String topic, int maxInFlight, Function<LeaderConnections, C> client) {
        LeaderConnections network = new LeaderConnections(config, topic, maxInFlight);
        try {
            return client.apply(network);
        } catch (RuntimeException e) {
            network.close();
            throw e;
        }
    }

    void start() {
        thread.start();
    }

    /** For after the work has been told to end. */
    void awaitEnd() throws InterruptedException {
        if (thread.isAlive()) {
            network.wakeUp();
            thread.join(END_LIMIT.toMillis());
        }
        if (thread.isAlive()) {
            thread.interrupt();
            throw new BenchmarkException(thread.getName() + " did not end within " + Quantities.format(END_LIMIT));
        }
    }
}
