package io.openmessaging.benchmark.driver.kafka.bounded;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs calls that Kafka's clients may block in for as long as the driver file allows, so that callers need not. */
public final class Background {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);
    public static final Duration CLOSE_LIMIT = Timeouts.scaled(Duration.ofSeconds(5));

    private Background() {}

    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    public static ExecutorService pool(String name) {
        return Executors.newCachedThreadPool(work -> daemon(name, work));
    }

    /** Closes a client, and leaves it behind when that takes more than a few seconds. */
    public static void close(String name, Runnable closing) {
        Thread closer = daemon(name + "-close", () -> {
            try {
                closing.run();
            } catch (RuntimeException e) {
                LOG.warn("Closing {} failed: {}", name, BenchmarkException.describe(e));
            }
        });
        closer.start();
        awaitEnd(closer, CLOSE_LIMIT);
    }

    /** Whether the thread ended in time. If not, it is interrupted. */
    public static boolean awaitEnd(Thread thread, Duration limit) {
        try {
            thread.join(limit.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
        boolean ended = !thread.isAlive();
        if (!ended) {
            LOG.warn("{} did not end within {}", thread.getName(), Quantities.format(limit));
            thread.interrupt();
        }
        return ended;
    }

    public static <T> CompletableFuture<T> call(ExecutorService pool, Callable<T> step) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return step.call();
                    } catch (Exception e) {
                        throw new CompletionException(e);
                    }
                },
                pool);
    }

    /** Takes a step again each time that Kafka's client times out, until it succeeds or this thread is interrupted. */
    public static void retryingTimeouts(Runnable step) {
        while (true) {
            try {
                step.run();
                return;
            } catch (org.apache.kafka.common.errors.TimeoutException e) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }
}
