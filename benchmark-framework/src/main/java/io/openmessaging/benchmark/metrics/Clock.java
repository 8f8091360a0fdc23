package io.openmessaging.benchmark.metrics;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.locks.LockSupport;

/** Monotonic time, injected so that tests can run a day in seconds. */
public interface Clock {
    Clock SYSTEM = new Clock() {
        @Override
        public long nanoTime() {
            return System.nanoTime();
        }

        @Override
        public void parkUntil(long deadlineNanos) {
            LockSupport.parkNanos(deadlineNanos - System.nanoTime());
        }

        @Override
        public void spinUntil(long deadlineNanos) {
            while (deadlineNanos - System.nanoTime() > 0) {
                Thread.onSpinWait();
            }
        }
    };

    long nanoTime();

    /** The wall clock, for drivers' timestamps alone. */
    default long epochNanos() {
        return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
    }

    /** May return early, and does when the thread is woken or interrupted. */
    void parkUntil(long deadlineNanos);

    /** Ends the thread's present or next park. */
    default void wake(Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Waits on the CPU, for waits too short for the scheduler. */
    void spinUntil(long deadlineNanos);
}
