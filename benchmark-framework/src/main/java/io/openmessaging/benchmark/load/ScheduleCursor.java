package io.openmessaging.benchmark.load;

import java.util.concurrent.atomic.AtomicLong;

/**
 * One sender's way through one schedule. The ticker can close it while the sender is stuck in the driver, so what
 * was sent and what was dropped is known on time and exactly.
 */
public final class ScheduleCursor {
    /** Messages that were due just before the end may still go, so that a healthy run sends all of its schedule. */
    public static final long GRACE_NANOS = 200_000_000;

    private static final long CLOSED = Long.MIN_VALUE;

    private final Pacer pacer;
    private final AtomicLong claimed = new AtomicLong();
    private final AtomicLong untilNanos;
    private long sentAtClose;
    private long unsent;

    ScheduleCursor(Pacer pacer, long untilNanos) {
        this.pacer = pacer;
        this.untilNanos = new AtomicLong(untilNanos);
    }

    public Pacer pacer() {
        return pacer;
    }

    public long untilNanos() {
        return untilNanos.get();
    }

    public void endAt(long runNanos) {
        untilNanos.accumulateAndGet(runNanos, Math::min);
    }

    /** Takes the next messages; false once the stint is closed. */
    public boolean claim(int messages) {
        return claimed.getAndAdd(messages) >= 0;
    }

    public boolean closed() {
        return claimed.get() < 0;
    }

    public synchronized void close() {
        if (!closed()) {
            sentAtClose = claimed.getAndSet(CLOSED);
            unsent = Math.max(0, pacer.dueBefore(untilNanos()) - sentAtClose);
        }
    }

    public synchronized long sent() {
        return closed() ? sentAtClose : claimed.get();
    }

    /** 0 until the stint is closed. */
    synchronized long unsent() {
        return unsent;
    }
}
