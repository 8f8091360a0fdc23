package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.ScheduleCursor;

/**
 * Charges a sender's late waking to every message that it delayed. Each message of the schedule counts once, so the
 * percentiles can be set against those of the latencies. One that only the system held up counts as 0.
 */
final class WakeDelays {
    /** Messages that fell due in one step are charged alike, which bounds the work after a long pause. */
    private static final int MAX_STEPS = 100;

    private static final long MIN_STEP_NANOS = 250_000;

    private final ScheduleCursor stint;
    private final long lingerNanos;
    private final SendRecorder recorder;
    private long charged;

    WakeDelays(ScheduleCursor stint, long lingerNanos, SendRecorder recorder) {
        this.stint = stint;
        this.lingerNanos = lingerNanos;
        this.recorder = recorder;
    }

    void woke(long plannedNanos, long nowNanos) {
        chargeDueBefore(plannedNanos - lingerNanos, 0);
        long step = Math.max(MIN_STEP_NANOS, (nowNanos - plannedNanos) / MAX_STEPS);
        for (long from = plannedNanos; from <= nowNanos; from += step) {
            chargeDueBefore(Math.min(from + step, nowNanos + 1), nowNanos - from);
        }
    }

    private void chargeDueBefore(long runNanos, long lateNanos) {
        long due = stint.pacer().dueBefore(Math.min(runNanos, stint.untilNanos()));
        if (due > charged) {
            recorder.woke(lateNanos, due - charged);
            charged = due;
        }
    }
}
