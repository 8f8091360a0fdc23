package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.Link;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Quantities;
import java.time.Duration;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that owns a link, and closes it however its work ends. */
final class LinkThread {
    private static final Logger LOG = LoggerFactory.getLogger(LinkThread.class);
    private static final Duration END_LIMIT = Duration.ofSeconds(5);

    private final Link link;
    private final Thread thread;

    LinkThread(String name, Link link, Runnable work, Consumer<BenchmarkException> onDeath) {
        this.link = link;
        thread = new Thread(
                () -> {
                    try (link) {
                        work.run();
                    }
                },
                name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((unused, failure) -> {
            LOG.error("{} stopped", name, failure);
            onDeath.accept(new BenchmarkException(name + " stopped: " + BenchmarkException.describe(failure), failure));
        });
    }

    void start() {
        thread.start();
    }

    /** For after the work has been told to end. */
    void awaitEnd() throws InterruptedException {
        if (thread.isAlive()) {
            link.wakeUp();
            thread.join(END_LIMIT.toMillis());
        }
        if (thread.isAlive()) {
            thread.interrupt();
            throw new BenchmarkException(thread.getName() + " did not end within " + Quantities.format(END_LIMIT));
        }
    }
}
