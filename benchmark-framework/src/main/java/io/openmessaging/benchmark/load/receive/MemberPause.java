package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.RunTime;

/** One consumer's pause as a fault, and when it last received. Only runs with faults of consumers have these. */
final class MemberPause {
    static final long NEVER = Long.MIN_VALUE;

    private final ConsumerPause gate = new ConsumerPause();
    private final RunTime time;
    private volatile long receivedAtNanos = NEVER;

    MemberPause(RunTime time) {
        this.time = time;
    }

    /** Before each delivery. A consumer that pauses itself is not held, since it may share its thread with others. */
    void pass(boolean held) {
        if (held) {
            gate.pass();
        }
        receivedAtNanos = time.now();
    }

    void close() {
        gate.close();
    }

    void open() {
        gate.open(time.now());
    }

    void release() {
        gate.release(time.now());
    }

    long receivedAtNanos() {
        return receivedAtNanos;
    }
}
