package io.openmessaging.benchmark.metrics;

import java.util.List;

/**
 * The messages of one producer that were acknowledged, or that one subscription received, in one interval.
 *
 * @param subscription its index within the producer's topic, {@link #ACKNOWLEDGED} or {@link #ABORTED}
 * @param overtaken the furthest that a number has come behind a higher one, in the run so far
 * @param partitions those that the messages came from, where the driver names them
 * @param reached each of those partitions has delivered this sequence number or a higher one
 */
public record Receipt(
        int producer, int subscription, SequenceSet sequences, long overtaken, List<Integer> partitions, long reached) {
    public static final int ACKNOWLEDGED = -1;
    public static final int ABORTED = -2;

    public Receipt(int producer, int subscription, SequenceSet sequences) {
        this(producer, subscription, sequences, 0, List.of(), 0);
    }
}
