package io.openmessaging.benchmark.load.receive;

import java.util.Arrays;

/** Finds messages that come after a later one of the same producer in the same partition, for one consumer. */
final class PartitionOrder {
    private final int producers;
    /** By partition: the latest sequence of each producer, then the next offset. */
    private volatile long[][] latest = new long[0][];

    PartitionOrder(int producers) {
        this.producers = producers;
    }

    /**
     * How many are out of order among messages with consecutive offsets and sequences. A redelivery is no reordering.
     * One partition's messages come one at a time, but on any thread.
     */
    long outOfOrder(int partition, long offset, int producer, long sequence, int count) {
        long[][] known = latest;
        long[] state = partition < known.length && known[partition] != null ? known[partition] : add(partition);
        long redelivered = Math.max(0, state[producers] - offset);
        if (redelivered >= count) {
            return 0;
        }
        state[producers] = offset + count;
        long late = Math.max(0, Math.min(count, state[producer] - sequence) - redelivered);
        state[producer] = Math.max(state[producer], sequence + count - 1);
        return late;
    }

    private synchronized long[] add(int partition) {
        long[][] grown = partition < latest.length ? latest : Arrays.copyOf(latest, 2 * partition + 1);
        grown[partition] = new long[producers + 1];
        latest = grown;
        return grown[partition];
    }
}
