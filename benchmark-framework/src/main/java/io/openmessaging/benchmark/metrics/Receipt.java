package io.openmessaging.benchmark.metrics;

import java.util.List;

/**
 * The messages of one producer that met one fate in one interval.
 *
 * @param fates the subscriptions that each received just these, by index within the producer's topic; or one of the
 *     outcomes of a send
 * @param overtaken the furthest that an acknowledgement has come behind a higher one, in the run so far
 * @param partitions those that the messages came from, where the driver names them
 * @param reached each of those partitions has delivered this sequence number or a higher one
 */
public record Receipt(
        int producer,
        List<Integer> fates,
        SequenceSet sequences,
        long overtaken,
        List<Integer> partitions,
        long reached) {
    public static final int ACKNOWLEDGED = -1;
    public static final int ABORTED = -2;
    public static final int FAILED = -3;

    public Receipt(int producer, int fate, SequenceSet sequences) {
        this(producer, List.of(fate), sequences, 0, List.of(), 0);
    }

    /** The same messages, as other subscriptions received them. */
    public Receipt of(List<Integer> subscriptions) {
        return new Receipt(producer, subscriptions, sequences, 0, partitions, reached);
    }
}
