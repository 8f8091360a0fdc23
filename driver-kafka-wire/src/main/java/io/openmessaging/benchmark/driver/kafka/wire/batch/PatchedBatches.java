package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.TemplateCopy;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Batches of messages that are all of one shape: copies of a template, of which only stamps, keys and times change. */
final class PatchedBatches implements BatchMaker, BatchPool.Sizes<TemplateCopy> {
    private static final int ROTATING_FOR_EACH_PRODUCER = 64;

    private final BatchTemplate template;
    private final List<byte[]> payloads;
    private final BatchMemory memory;
    private final BatchLimits limits;
    private final BatchPool<TemplateCopy> pool;
    private final AtomicLong dealt = new AtomicLong();

    PatchedBatches(List<byte[]> payloads, byte @Nullable [] key, BatchLimits limits, BatchMemory memory) {
        this.payloads = payloads;
        this.limits = limits;
        this.memory = memory;
        template = new BatchTemplate(payloads.get(0), key, limits.batchBytes(), limits.lingerMillis());
        pool = new BatchPool<>(this, template.capacity(), limits.heldBytes());
    }

    @Override
    public int capacity() {
        return template.capacity();
    }

    @Override
    public void make(
            OutgoingBatch messages, int from, int count, @Nullable IntFunction<byte[]> keys, Consumer<MadeBatch> made) {
        BatchPool<TemplateCopy>.Shelf shelf = pool.shelf(count);
        TemplateCopy copy = shelf.take();
        copy.fill(count, record -> messages.timestamp(from + record));
        messages.stamp(from, count, copy.batch().bytes(), template.valuePositions());
        for (int record = 0; keys != null && record < count; record++) {
            copy.putKey(record, keys.apply(from + record));
        }
        made.accept(new MadeBatch(from, copy.batch(), copy::checksumRecords, () -> shelf.release(copy)));
    }

    /** A buffer with the payloads that come after those of the last. */
    @Override
    public TemplateCopy make(int records) {
        long first = dealt.getAndAdd(records);
        return template.copy(
                records,
                record -> payloads.get((int) ((first + record) % payloads.size())),
                memory.allocate(template.bytes(records)));
    }

    @Override
    public int bytes(int records) {
        return template.bytes(records);
    }

    /** Buffers keep their payloads, so they take turns. More than hold every payload would only hold the same again. */
    @Override
    public int rotating(int records) {
        // Batches of some seven sizes can each take that much, and all must fit.
        long fit = Math.min(payloads.size() / records, limits.heldBytes() / 8 / bytes(records));
        return (int) Math.max(1, Math.min(fit, (long) ROTATING_FOR_EACH_PRODUCER * limits.producers()));
    }

    /** How many different payloads have gone into buffers. */
    long distinctPayloads() {
        return Math.min(dealt.get(), payloads.size());
    }
}
