package io.openmessaging.benchmark.load;

import java.util.Arrays;

/** Finds messages that come after a later one of the same producer in the same partition, for one consumer. */
final class PartitionOrder {
    private final int producers;
    /** By partition: the latest sequence of each producer, then the next offset. */
    private volatile long[][] latest = new long[0][];

    PartitionOrder(int producers) {
        this.producers = producers;
    }

    /** A redelivery is no reordering. One partition's messages come one at a time, but on any thread. */
    boolean isOutOfOrder(int partition, long offset, int producer, long sequence) {
        long[][] known = latest;
        long[] state = partition < known.length && known[partition] != null ? known[partition] : add(partition);
        if (offset < state[producers]) {
            return false;
        }
        state[producers] = offset + 1;
        if (sequence < state[producer]) {
            return true;
        }
        state[producer] = sequence;
        return false;
    }

    private synchronized long[] add(int partition) {
        long[][] grown = partition < latest.length ? latest : Arrays.copyOf(latest, 2 * partition + 1);
        grown[partition] = new long[producers + 1];
        latest = grown;
        return grown[partition];
    }
}
