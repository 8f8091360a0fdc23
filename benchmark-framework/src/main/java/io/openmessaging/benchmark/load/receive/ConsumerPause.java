package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.RunTime;
import java.util.Map;

/** Holds consumers that cannot pause inside their callbacks, and remembers what was waiting when a pause ended. */
final class ConsumerPause {
    /** How often a held callback looks whether the run is over. */
    private static final long LOOK_UP_NANOS = 500_000_000;

    private volatile boolean closed;
    private volatile boolean released;
    private volatile long openedAtNanos = Long.MIN_VALUE;
    private volatile Map<String, Map<Integer, Long>> backlogEnds = Map.of();

    private volatile long workFromNanos = Long.MIN_VALUE;

    void close() {
        closed = true;
    }

    synchronized void open(long nowNanos) {
        if (closed) {
            openedAtNanos = nowNanos;
            closed = false;
            notifyAll();
        }
    }

    /** The run is over, so nothing may hold a callback any more. */
    void release(long nowNanos) {
        released = true;
        open(nowNanos);
    }

    boolean released() {
        return released;
    }

    /** Only what was due before this can belong to the backlog. */
    long openedAtNanos() {
        return openedAtNanos;
    }

    /** By topic and partition, the first offset after an offloaded backlog. */
    void backlogEndsAt(Map<String, Map<Integer, Long>> offsets) {
        backlogEnds = offsets;
    }

    /** Whether any of these messages was written after an offloaded backlog, however early it was due. */
    boolean isPastBacklog(String topic, ConsecutiveMessages streak) {
        Map<Integer, Long> ends = backlogEnds.get(topic);
        return ends != null && streak.offset + streak.count > ends.getOrDefault(streak.partition, Long.MAX_VALUE);
    }

    void skipWorkDueBefore(long runNanos) {
        workFromNanos = runNanos;
    }

    boolean skipsWork(long dueNanos) {
        return dueNanos < workFromNanos;
    }

    /** Holds a callback without using the CPU, but not beyond the run. */
    void holdUntil(long runNanos, RunTime time) {
        while (time.now() < runNanos && !released && !Thread.currentThread().isInterrupted()) {
            time.parkUntil(Math.min(runNanos, time.now() + LOOK_UP_NANOS));
        }
    }

    void pass() {
        if (closed) {
            awaitOpen();
        }
    }

    private synchronized void awaitOpen() {
        try {
            while (closed && !released) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
