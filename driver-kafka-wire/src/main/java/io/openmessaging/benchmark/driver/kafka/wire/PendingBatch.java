package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A batch from when it is queued until it is acknowledged or has failed for good. */
final class PendingBatch {
    final EncodedBatch batch;
    final int size;
    final long queuedNanos;
    private final Consumer<@Nullable Throwable> outcome;
    boolean inFlight;
    boolean numbered;
    int failures;

    @Nullable
    Throwable lastFailure;

    /** The outcome is null for an acknowledgement. */
    PendingBatch(EncodedBatch batch, long nowNanos, Consumer<@Nullable Throwable> outcome) {
        this.batch = batch;
        this.size = batch.size();
        this.queuedNanos = nowNanos;
        this.outcome = outcome;
    }

    void settle(@Nullable Throwable failure) {
        outcome.accept(failure);
    }
}
