package io.openmessaging.benchmark.load;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Numbers a producer's messages, and limits how many are unfinished. Only {@link #finish} is for other threads. */
final class Window {
    // The sender's counts and the finishing threads' count lie on cache lines of their own, or each message would
    // move a line between cores.
    private static final int LINE = 16;
    private static final int TAKEN = LINE;
    private static final int SEEN_FINISHED = LINE + 1;
    private static final int FINISHED = 2 * LINE;

    private final AtomicLongArray counts = new AtomicLongArray(3 * LINE);
    private final long size;
    private final RunTime time;
    private volatile @Nullable Thread waiting;

    Window(long size, RunTime time) {
        this.size = size;
        this.time = time;
    }

    /** Looks at what has finished only when it would otherwise say yes. */
    boolean full() {
        return counts.getPlain(TAKEN) - counts.getPlain(SEEN_FINISHED) >= size && room() <= 0;
    }

    long room() {
        long finished = counts.get(FINISHED);
        counts.setPlain(SEEN_FINISHED, finished);
        return size - (counts.getPlain(TAKEN) - finished);
    }

    /** Numbers that many messages, and returns the first number. */
    long take(int messages) {
        long first = counts.getPlain(TAKEN);
        counts.setPlain(TAKEN, first + messages);
        return first;
    }

    /** Parks the sender until a message finishes, the deadline passes or something else wakes it. */
    void awaitRoom(long deadlineNanos) {
        waiting = Thread.currentThread();
        if (full()) {
            time.parkUntil(deadlineNanos);
        }
        waiting = null;
    }

    void finish(int messages) {
        counts.addAndGet(FINISHED, messages);
        Thread sender = waiting;
        if (sender != null) {
            time.wake(sender);
        }
    }
}
