package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;

/** Verifies the batches that a fetch returned for one partition, and hands them over. */
public final class FetchedRecords {
    private FetchedRecords() {}

    /** Returns the offset to fetch next. A batch that is cut short at the end is left for that fetch. */
    public static long deliver(ByteBuffer bytes, int partition, long fromOffset, BatchCallback callback) {
        long next = fromOffset;
        int at = bytes.position();
        while (bytes.limit() - at >= RecordFormat.RECORDS) {
            int size = RecordFormat.LEADER_EPOCH + bytes.getInt(at + RecordFormat.LENGTH);
            if (size < RecordFormat.RECORDS || bytes.get(at + RecordFormat.MAGIC) != RecordFormat.VERSION) {
                throw new BenchmarkException("partition " + partition + " has no batch of format 2 at offset " + next);
            }
            if (size > bytes.limit() - at) {
                break;
            }
            next = bytes.getInt(at + RecordFormat.CRC) == RecordFormat.checksum(bytes, at, size)
                    ? deliverWhole(bytes, at, size, partition, next, callback)
                    : skipDamaged(bytes, at, next, callback);
            at += size;
        }
        return next;
    }

    private static long deliverWhole(
            ByteBuffer bytes, int at, int size, int partition, long fromOffset, BatchCallback callback) {
        int attributes = bytes.getShort(at + RecordFormat.ATTRIBUTES);
        if ((attributes & RecordFormat.CONTROL_BIT) == 0) {
            if ((attributes & RecordFormat.CODEC_BITS) == 0) {
                callback.batchReceived(new RecordCursor(partition, bytes, at, fromOffset));
            } else {
                deliverCompressed(bytes.slice(at, size), partition, fromOffset, callback);
            }
        }
        return Math.max(fromOffset, bytes.getLong(at) + bytes.getInt(at + RecordFormat.LAST_OFFSET_DELTA) + 1);
    }

    /** The broker compressed it, so the checksum is not the producer's, and each payload needs verifying. */
    private static void deliverCompressed(ByteBuffer batch, int partition, long fromOffset, BatchCallback callback) {
        for (Record record : MemoryRecords.readableRecords(batch).records()) {
            if (record.offset() >= fromOffset) {
                ByteBuffer value = record.hasValue() ? record.value() : ByteBuffer.allocate(0);
                callback.messageReceived(value, record.timestamp(), partition, record.offset());
            }
        }
    }

    /** The header may be what is damaged, so this skips the lesser of its two counts, and at least one message. */
    private static long skipDamaged(ByteBuffer bytes, int at, long fromOffset, BatchCallback callback) {
        int count =
                Math.min(bytes.getInt(at + RecordFormat.COUNT), bytes.getInt(at + RecordFormat.LAST_OFFSET_DELTA) + 1);
        int skipped = (int) Math.max(1, Math.min(count, bytes.getLong(at) + count - fromOffset));
        callback.batchDamaged(skipped);
        return fromOffset + skipped;
    }
}
