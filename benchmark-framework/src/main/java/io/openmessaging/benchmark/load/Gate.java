package io.openmessaging.benchmark.load;

/** Holds consumers that cannot pause inside their callbacks, and remembers when a pause ended. */
final class Gate {
    private volatile boolean closed;
    private volatile boolean released;
    private volatile long openedAtNanos = Long.MIN_VALUE;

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

    /** Whatever was due before this belongs to the backlog. */
    long openedAtNanos() {
        return openedAtNanos;
    }

    void pass() {
        if (closed) {
            awaitOpen();
        }
    }

    private synchronized void awaitOpen() {
        try {
            while (closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
