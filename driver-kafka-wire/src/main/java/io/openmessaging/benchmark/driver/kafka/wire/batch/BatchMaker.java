package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the engine's messages into record batches. Thread-safe. */
interface BatchMaker {
    /** How many messages fill a batch. */
    int capacity();

    /**
     * Makes one or more batches of consecutive messages, at most {@link #capacity} of them.
     *
     * @param keys by message; null without keys
     */
    void make(
            OutgoingBatch messages, int from, int count, @Nullable IntFunction<byte[]> keys, Consumer<MadeBatch> made);
}
