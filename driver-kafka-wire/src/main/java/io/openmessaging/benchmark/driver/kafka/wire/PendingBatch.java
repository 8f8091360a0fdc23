package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import org.jspecify.annotations.Nullable;

/** A batch from when it is queued until it is acknowledged or has failed for good. */
final class PendingBatch {
    final EncodedBatch batch;
    final int size;
    final long queuedNanos;
    private final Outcome outcome;

    /** {@link SendQueue#ANY} until one is chosen. */
    int partition;

    boolean inFlight;
    boolean numbered;
    int failures;

    @Nullable
    Throwable lastFailure;

    interface Outcome {
        /** The failure is null for an acknowledgement. */
        void accept(int partition, @Nullable Throwable failure);
    }

    PendingBatch(EncodedBatch batch, int partition, long nowNanos, Outcome outcome) {
        this.batch = batch;
        this.partition = partition;
        this.size = batch.size();
        this.queuedNanos = nowNanos;
        this.outcome = outcome;
    }

    void settle(@Nullable Throwable failure) {
        outcome.accept(partition, failure);
    }
}
