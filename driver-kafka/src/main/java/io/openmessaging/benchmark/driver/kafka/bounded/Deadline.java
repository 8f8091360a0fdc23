package io.openmessaging.benchmark.driver.kafka.bounded;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A moment on the monotonic clock by which something must have happened. */
public final class Deadline {
    /** A change takes a few milliseconds to reach the brokers, so the pauses start short, and double. */
    private static final long FIRST_PAUSE_MILLIS = 6;

    private static final long RETRY_MILLIS = 50;

    private final long endNanos;
    private long pauseMillis = FIRST_PAUSE_MILLIS;

    public Deadline(Duration limit) {
        endNanos = System.nanoTime() + limit.toNanos();
    }

    /** What is left, as a timeout for a Kafka call: never zero. */
    public int millisLeft() {
        return (int)
                Math.max(1, Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(endNanos - System.nanoTime())));
    }

    /** Pauses before another try, and says whether there is time for one. */
    public boolean pauseForRetry() throws InterruptedException {
        Thread.sleep(Math.min(pauseMillis, millisLeft()));
        pauseMillis = Math.min(RETRY_MILLIS, 2 * pauseMillis);
        return millisLeft() > RETRY_MILLIS;
    }

    /** Waits a little past the deadline, so that a call that was given it can tell its own cause. */
    public <T> T await(Future<T> result) throws InterruptedException, ExecutionException {
        try {
            return result.get(TimeUnit.NANOSECONDS.toMillis(endNanos - System.nanoTime()) + 500, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new ExecutionException(
                    new org.apache.kafka.common.errors.TimeoutException("The brokers did not answer"));
        }
    }

    /** Waits for all, and returns the causes of those that failed, in order. */
    public <K> Map<K, Throwable> failures(Map<K, ? extends Future<?>> results) throws InterruptedException {
        Map<K, Throwable> failures = new LinkedHashMap<>();
        for (Map.Entry<K, ? extends Future<?>> result : results.entrySet()) {
            try {
                await(result.getValue());
            } catch (ExecutionException e) {
                failures.put(result.getKey(), Objects.requireNonNullElse(e.getCause(), e));
            }
        }
        return failures;
    }

    /** Makes the call again while there is time, and its failure is one that may pass. */
    public <T> T retrying(Supplier<Future<T>> call, Predicate<Throwable> passes)
            throws InterruptedException, ExecutionException {
        while (true) {
            try {
                return await(call.get());
            } catch (ExecutionException e) {
                if (!passes.test(Objects.requireNonNullElse(e.getCause(), e)) || !pauseForRetry()) {
                    throw e;
                }
            }
        }
    }
}
