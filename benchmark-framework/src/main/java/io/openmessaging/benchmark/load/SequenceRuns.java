package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one producer's sequence numbers for an interval. Consecutive ones, the usual case, cost an increment. */
final class SequenceRuns {
    private final int producer;
    private final int subscription;
    private @Nullable SequenceSet collected;
    private long runFrom;
    private long runTo;
    private long repeats;

    SequenceRuns(int producer, int subscription) {
        this.producer = producer;
        this.subscription = subscription;
    }

    /** Adds consecutive numbers, from this one on. */
    void add(long sequence, int count) {
        if (sequence != runTo) {
            endRun();
            runFrom = sequence;
        }
        runTo = sequence + count;
    }

    /** Hands over the interval's numbers, and returns how many came more than once. */
    long cut(List<Receipt> receipts) {
        endRun();
        if (collected != null) {
            receipts.add(new Receipt(producer, subscription, collected));
            collected = null;
        }
        long found = repeats;
        repeats = 0;
        return found;
    }

    private void endRun() {
        if (runFrom < runTo) {
            if (collected == null) {
                collected = new SequenceSet();
            }
            repeats += collected.add(runFrom, runTo);
            runFrom = runTo;
        }
    }
}
