package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.metrics.Snapshot;

/**
 * One host that takes part in a run. Any method may throw a {@link BenchmarkException} with the cause, and any may be
 * called while another is under way.
 */
public interface Worker {
    /** Unique in its fleet, and fit to show to the user. */
    String name();

    <R> R execute(Command<R> command) throws InterruptedException;

    /** The coordinator's clock reading, as this worker's monotonic clock would give it. */
    long toOwnClock(long coordinatorNanos) throws InterruptedException;

    /** Waits until the interval is over. It can be asked for again until a later one is. */
    Snapshot snapshot(long index) throws InterruptedException;
}
