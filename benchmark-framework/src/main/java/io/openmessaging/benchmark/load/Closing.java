package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes things that may hang. */
public final class Closing {
    private static final Logger LOG = LoggerFactory.getLogger(Closing.class);
    private static final int MAX_THREADS = 128;

    private Closing() {}

    /** Closes all at once, and gives up on those that take longer than the limit. Says what went wrong, if anything. */
    public static Optional<String> within(Duration limit, String what, Collection<? extends AutoCloseable> things) {
        if (things.isEmpty()) {
            return Optional.empty();
        }
        ExecutorService threads =
                Executors.newFixedThreadPool(Math.min(things.size(), MAX_THREADS), Daemons.named("close"));
        try {
            List<Callable<Boolean>> tasks = things.stream()
                    .<Callable<Boolean>>map(thing -> () -> {
                        thing.close();
                        return true;
                    })
                    .toList();
            for (Future<Boolean> closed : threads.invokeAll(tasks, limit.toNanos(), TimeUnit.NANOSECONDS)) {
                closed.get();
            }
            return Optional.empty();
        } catch (CancellationException e) {
            return Optional.of("the " + what + " did not close within " + Quantities.format(limit));
        } catch (ExecutionException e) {
            LOG.warn("Closing the {} failed", what, e);
            return Optional.of("closing the " + what + " failed: " + BenchmarkException.describe(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("closing the " + what + " was interrupted");
        } finally {
            threads.shutdownNow();
        }
    }
}
