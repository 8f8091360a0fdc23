package io.openmessaging.benchmark.load.receive;

import java.util.Map;

/** Holds consumers that cannot pause inside their callbacks, and remembers what was waiting when a pause ended. */
final class ConsumerPause {
    private volatile boolean closed;
    private volatile boolean released;
    private volatile long openedAtNanos = Long.MIN_VALUE;
    private volatile Map<String, Map<Integer, Long>> backlogEnds = Map.of();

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
