package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.RunTime;
import java.util.concurrent.atomic.AtomicLong;

/** Holds one consumer's callback to a rate. Time that the consumer did not use is not made up for. */
final class Throttle {
    /** Parks overshoot, so a little of that is forgiven. */
    private static final long CREDIT_NANOS = 10_000_000;

    private final long nanosPerMessage;
    private final RunTime time;
    private final ConsumerPause gate;
    private final AtomicLong nextNanos = new AtomicLong(Long.MIN_VALUE);

    Throttle(double perSecond, RunTime time, ConsumerPause gate) {
        this.nanosPerMessage = Math.round(1e9 / perSecond);
        this.time = time;
        this.gate = gate;
    }

    void awaitTurn() {
        long earliest = Math.max(time.now() - CREDIT_NANOS, gate.openedAtNanos());
        long turn = nextNanos.updateAndGet(next -> Math.max(next, earliest) + nanosPerMessage);
        gate.holdUntil(turn, time);
    }
}
