package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;

/** Buffers whose content is written anew each time. */
record BlankBatches(BatchMemory memory) implements BatchPool.Sizes<EncodedBatch> {
    @Override
    public EncodedBatch make(int size) {
        return memory.allocate(size);
    }

    @Override
    public int bytes(int size) {
        return size;
    }
}
