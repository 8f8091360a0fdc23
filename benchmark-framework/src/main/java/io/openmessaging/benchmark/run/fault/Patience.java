package io.openmessaging.benchmark.run.fault;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** How long the coordinator may still wait for steps before it reads the next interval, which it would wait for anyway. */
final class Patience {
    private final long untilNanos;

    Patience(Duration limit) {
        untilNanos = System.nanoTime() + limit.toNanos();
    }

    /** Whether the step is over, in whatever way. */
    boolean await(Future<?> step) throws InterruptedException {
        try {
            step.get(untilNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
            return true;
        } catch (ExecutionException | CancellationException e) {
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }
}
