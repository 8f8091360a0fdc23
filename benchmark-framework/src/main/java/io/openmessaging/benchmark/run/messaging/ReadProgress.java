package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Receipt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How far one subscription has read one producer's messages, in every partition of their topic. */
final class ReadProgress {
    private final int partitions;
    private final List<Receipt> recent = new ArrayList<>();
    private long[] reached = new long[0];
    private boolean unknown;

    /** With 0 partitions, their number is unknown. */
    ReadProgress(int partitions) {
        this.partitions = partitions;
    }

    void add(Receipt receipt) {
        if (reached.length == 0 && !receipt.partitions().isEmpty()) {
            reached = new long[partitions];
        }
        recent.add(receipt);
    }

    /** A receipt counts an interval late: a partition's previous consumer may have yet to report what it read. */
    void nextInterval() {
        for (Receipt receipt : recent) {
            for (int partition : receipt.partitions()) {
                if (partition < reached.length) {
                    reached[partition] = Math.max(reached[partition], receipt.reached());
                } else {
                    unknown = true;
                }
            }
        }
        recent.clear();
    }

    /** A sequence number that every partition has reached or passed; 0 when that is unknown. */
    long reachedEverywhere() {
        return unknown ? 0 : Arrays.stream(reached).min().orElse(0);
    }
}
