package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.metrics.Clock;
import java.time.Duration;

/** Another host's clocks: booted at another time, set wrongly, and running fast by some parts per million. */
final class SkewedClock implements Clock {
    private final long startNanos = System.nanoTime();
    private final long monotonicLead;
    private final long wallLead;
    private final double driftPpm;

    SkewedClock(Duration monotonicLead, Duration wallLead, double driftPpm) {
        this.monotonicLead = monotonicLead.toNanos();
        this.wallLead = wallLead.toNanos();
        this.driftPpm = driftPpm;
    }

    private long drift() {
        return (long) ((System.nanoTime() - startNanos) * driftPpm / 1e6);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() + monotonicLead + drift();
    }

    @Override
    public long epochNanos() {
        return SYSTEM.epochNanos() + wallLead + drift();
    }

    @Override
    public void parkUntil(long deadlineNanos) {
        SYSTEM.parkUntil(deadlineNanos - monotonicLead - drift());
    }

    @Override
    public void spinUntil(long deadlineNanos) {
        SYSTEM.spinUntil(deadlineNanos - monotonicLead - drift());
    }
}
