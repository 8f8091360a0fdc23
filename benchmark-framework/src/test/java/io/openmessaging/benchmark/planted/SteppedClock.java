package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.metrics.Clock;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * A clock that moves only when told to, and then only while every thread that waits on it is parked. Work therefore
 * takes no time, and a run gives the same figures on any machine.
 */
public final class SteppedClock implements Clock {
    /** The ticker goes first, so that what happens on the edge of two intervals is always in the later one. */
    private static final Comparator<Map.Entry<Thread, Sleeper>> WAKE_ORDER =
            Comparator.<Map.Entry<Thread, Sleeper>>comparingLong(each -> each.getValue().deadline)
                    .thenComparing(each -> !each.getKey().getName().equals("ticker"))
                    .thenComparingLong(each -> each.getKey().getId());

    private final Map<Thread, Sleeper> sleepers = new ConcurrentHashMap<>();
    private volatile long now;

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public void parkUntil(long deadlineNanos) {
        Sleeper self = sleeper(Thread.currentThread());
        if (deadlineNanos <= now || !self.parkUntil(deadlineNanos)) {
            return;
        }
        while (self.parked && !Thread.currentThread().isInterrupted()) {
            LockSupport.park();
        }
        self.parked = false;
    }

    @Override
    public void spinUntil(long deadlineNanos) {
        while (now < deadlineNanos && !Thread.currentThread().isInterrupted()) {
            parkUntil(deadlineNanos);
        }
    }

    @Override
    public void wake(Thread thread) {
        sleeper(thread).wake();
        LockSupport.unpark(thread);
    }

    /** Wakes each thread at its deadline, in order, and returns when all are parked beyond the target. */
    public synchronized void advanceTo(long target) {
        while (true) {
            awaitQuiet();
            Map.Entry<Thread, Sleeper> first =
                    sleepers.entrySet().stream().min(WAKE_ORDER).orElse(null);
            if (first == null || first.getValue().deadline > target) {
                now = Math.max(now, target);
                return;
            }
            now = Math.max(now, first.getValue().deadline);
            wake(first.getKey());
        }
    }

    /** Two passes that see no change, since a thread may wake another that was already looked at. */
    private void awaitQuiet() {
        long before = -1;
        while (true) {
            sleepers.keySet().removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
            long parks = 0;
            for (Sleeper sleeper : sleepers.values()) {
                parks = sleeper.parked && parks >= 0 ? parks + sleeper.parks : -1;
            }
            if (parks >= 0 && parks == before) {
                return;
            }
            if (parks < 0) {
                Thread.yield();
            }
            before = parks;
        }
    }

    private Sleeper sleeper(Thread thread) {
        return sleepers.computeIfAbsent(thread, unused -> new Sleeper());
    }

    private static final class Sleeper {
        volatile boolean parked;
        volatile long deadline;
        volatile long parks;
        private boolean permit;

        synchronized boolean parkUntil(long nanos) {
            if (permit) {
                permit = false;
                return false;
            }
            deadline = nanos;
            parks++;
            parked = true;
            return true;
        }

        synchronized void wake() {
            permit = !parked;
            parked = false;
        }
    }
}
