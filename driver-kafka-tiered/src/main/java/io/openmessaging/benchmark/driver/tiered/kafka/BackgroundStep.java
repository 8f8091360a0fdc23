package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.storage.Progress;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Carries out a slow step on a thread of its own, from the first poll on, so that polling never blocks. */
final class BackgroundStep implements AutoCloseable {
    private static final long POLL_MILLIS = 200;

    private final Thread thread;
    private volatile Progress progress =
            Progress.waiting(Long.MAX_VALUE, Duration.ZERO, "the brokers do not answer the admin client");
    private volatile @Nullable String failure;
    private boolean started;

    /** The step. It says how far it has come through the wait, and returns what it measured. */
    interface Step {
        List<Progress.Figure> carryOut(BackgroundStep wait) throws InterruptedException;
    }

    /** One look at the cluster. */
    interface Look {
        Progress take() throws InterruptedException;
    }

    BackgroundStep(String name, Step step) {
        thread = Background.daemon("tiered-" + name, () -> run(step));
    }

    synchronized Progress poll() {
        if (!started) {
            started = true;
            thread.start();
        }
        String cause = failure;
        if (cause != null) {
            throw new BenchmarkException(cause);
        }
        return progress;
    }

    synchronized boolean hasStarted() {
        return started;
    }

    /** Looks until nothing remains. The engine bounds it. A broker that is away for a while does not end it. */
    void until(Look look) throws InterruptedException {
        while (true) {
            try {
                progress = look.take();
                if (progress.remaining() == 0) {
                    return;
                }
            } catch (BenchmarkException e) {
                if (!passes(e)) {
                    throw e;
                }
                progress = Progress.waiting(progress.remaining(), Duration.ZERO, BenchmarkException.describe(e));
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** Lets a fixed time go by, without the engine taking it for a stall. */
    void idle(Duration time) throws InterruptedException {
        progress = Progress.waiting(0, time.plus(FirstReads.LIMIT), progress.obstacle());
        Thread.sleep(time.toMillis());
    }

    private static boolean passes(@Nullable Throwable failure) {
        return failure != null && (failure instanceof RetriableException || passes(failure.getCause()));
    }

    private void run(Step step) {
        try {
            progress = Progress.done(step.carryOut(this));
        } catch (InterruptedException e) {
            failure = "the run was stopped";
        } catch (RuntimeException e) {
            failure = BenchmarkException.describe(e);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
