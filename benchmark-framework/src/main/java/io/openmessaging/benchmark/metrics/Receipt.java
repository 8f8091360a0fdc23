package io.openmessaging.benchmark.metrics;

/**
 * The messages of one producer that were acknowledged, or that one subscription received, in one interval.
 *
 * @param subscription its index within the producer's topic, {@link #ACKNOWLEDGED} or {@link #ABORTED}
 */
public record Receipt(int producer, int subscription, SequenceSet sequences) {
    public static final int ACKNOWLEDGED = -1;
    public static final int ABORTED = -2;
}
