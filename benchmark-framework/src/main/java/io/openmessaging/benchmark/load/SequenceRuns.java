package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects one producer's sequence numbers for an interval. Consecutive ones, the usual case, cost an increment. */
public final class SequenceRuns {
    private final int producer;
    private final int fate;
    private final BitSet partitions = new BitSet(0);
    private long[] latestByPartition = new long[0];
    private @Nullable SequenceSet collected;
    private long runFrom;
    private long runTo;
    private long repeats;
    private long highestTo;
    private long overtaken;

    public SequenceRuns(int producer, int fate) {
        this.producer = producer;
        this.fate = fate;
    }

    public int fate() {
        return fate;
    }

    /** Adds consecutive numbers, from this one on. */
    public void add(long sequence, int count) {
        if (sequence != runTo) {
            endRun();
            runFrom = sequence;
        }
        runTo = sequence + count;
    }

    /** Notes the partition that a number came from. */
    public void cameFrom(int partition, long sequence) {
        if (partition >= latestByPartition.length) {
            latestByPartition = Arrays.copyOf(latestByPartition, 2 * partition + 1);
        }
        latestByPartition[partition] = sequence;
        partitions.set(partition);
    }

    /** Hands over the interval's numbers, and returns how many came more than once. */
    public long cut(Consumer<Receipt> receipts) {
        endRun();
        if (collected != null) {
            long reached = partitions.stream()
                    .mapToLong(partition -> latestByPartition[partition])
                    .min()
                    .orElse(0);
            receipts.accept(new Receipt(
                    producer,
                    List.of(fate),
                    collected,
                    overtaken,
                    partitions.stream().boxed().toList(),
                    reached));
            partitions.clear();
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
            overtaken = Math.max(overtaken, highestTo - 1 - runFrom);
            highestTo = Math.max(highestTo, runTo);
            runFrom = runTo;
        }
    }
}
