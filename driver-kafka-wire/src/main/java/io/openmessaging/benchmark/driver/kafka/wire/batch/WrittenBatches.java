package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.RecordWriter;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Batches of messages that differ in size, come in turn or have headers: each is copied in whole. */
final class WrittenBatches implements BatchMaker {
    /** A record's lengths, offset and time. */
    private static final int FRAMING_BYTES = 10;

    private final int batchBytes;
    private final int recordBytes;
    private final BatchPool<EncodedBatch> pool;

    /** The mean is that of a message with its key and headers. */
    WrittenBatches(int meanBytes, BatchLimits limits, BatchMemory memory) {
        batchBytes = limits.batchBytes();
        recordBytes = meanBytes + FRAMING_BYTES;
        // A message that is larger than a batch goes alone.
        pool = new BatchPool<>(new BlankBatches(memory), 1 << 30, limits.heldBytes());
    }

    /** Leaves room for sizes above the mean, so that few batches overflow into a second. */
    @Override
    public int capacity() {
        return (int) Math.max(1, (batchBytes - EncodedBatch.HEADER_BYTES) * 0.9 / recordBytes);
    }

    @Override
    public void make(
            OutgoingBatch messages, int from, int count, @Nullable IntFunction<byte[]> keys, Consumer<MadeBatch> made) {
        Filling filling = new Filling(from, count, messages.timestamp(from));
        for (int index = from; index < from + count; index++) {
            OutgoingBatch.Message message = messages.make(index);
            byte[] key = keys == null ? null : keys.apply(index);
            long timestamp = messages.timestamp(index);
            int size = filling.writer.sizeWith(timestamp, key, message);
            if (size > batchBytes && filling.writer.count() > 0) {
                made.accept(filling.finish());
                filling = new Filling(index, from + count - index, timestamp);
                size = filling.writer.sizeWith(timestamp, key, message);
            }
            filling.growTo(size);
            filling.writer.add(timestamp, key, message);
        }
        made.accept(filling.finish());
    }

    private final class Filling {
        final RecordWriter writer;
        private final int from;
        private BatchPool<EncodedBatch>.Shelf shelf;
        private EncodedBatch buffer;

        Filling(int from, int expected, long timestamp) {
            this.from = from;
            shelf = pool.shelf(EncodedBatch.HEADER_BYTES + expected * recordBytes);
            buffer = shelf.take();
            writer = new RecordWriter(buffer, timestamp);
        }

        void growTo(int size) {
            if (size > buffer.bytes().capacity()) {
                BatchPool<EncodedBatch>.Shelf larger = pool.shelf(size);
                EncodedBatch next = larger.take();
                writer.moveTo(next);
                shelf.release(buffer);
                shelf = larger;
                buffer = next;
            }
        }

        MadeBatch finish() {
            return new MadeBatch(from, writer.finish(), buffer::checksumRecords, () -> shelf.release(buffer));
        }
    }
}
