package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.common.record.internal.CompressionType;

/** Verifies the batches that a fetch returned for one partition, and hands them over. */
public final class FetchedRecords {
    private final BatchCallback callback;
    private final int producersCodec;
    private final Decompressor decompressor = new Decompressor();

    /** The codec is the {@code compression.type} of the run's producers. */
    public FetchedRecords(BatchCallback callback, String producersCodec) {
        this.callback = callback;
        this.producersCodec = Arrays.stream(CompressionType.values())
                .filter(type -> type.name.equals(producersCodec))
                .findAny()
                .orElse(CompressionType.NONE)
                .id;
    }

    /** Returns the offset to fetch next. A batch that is cut short at the end is left for that fetch. */
    public long deliver(ByteBuffer bytes, int partition, long fromOffset) {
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
            next = bytes.getInt(at + RecordFormat.CRC)
                            == RecordFormat.checksum(bytes, at + RecordFormat.ATTRIBUTES, at + size)
                    ? deliverWhole(bytes.slice(at, size), partition, next)
                    : skipDamaged(bytes, at, next);
            at += size;
        }
        return next;
    }

    private long deliverWhole(ByteBuffer batch, int partition, long fromOffset) {
        int attributes = batch.getShort(RecordFormat.ATTRIBUTES);
        if ((attributes & RecordFormat.CONTROL_BIT) == 0) {
            int codec = attributes & RecordFormat.CODEC_BITS;
            ByteBuffer stored = batch.slice(RecordFormat.RECORDS, batch.limit() - RecordFormat.RECORDS);
            RecordCursor cursor = new RecordCursor(
                    partition, batch, codec == 0 ? stored : decompressor.unpack(codec, stored), fromOffset);
            if (codec == producersCodec) {
                callback.batchReceived(cursor);
            } else {
                // The broker wrote it anew, so the checksum is not the producer's, and each payload needs verifying.
                cursor.passOneByOne(callback);
            }
        }
        return Math.max(fromOffset, batch.getLong(0) + batch.getInt(RecordFormat.LAST_OFFSET_DELTA) + 1);
    }

    /** The header may be what is damaged, so this skips the lesser of its two counts, and at least one message. */
    private long skipDamaged(ByteBuffer bytes, int at, long fromOffset) {
        int count =
                Math.min(bytes.getInt(at + RecordFormat.COUNT), bytes.getInt(at + RecordFormat.LAST_OFFSET_DELTA) + 1);
        int skipped = (int) Math.max(1, Math.min(count, bytes.getLong(at) + count - fromOffset));
        callback.batchDamaged(skipped);
        return fromOffset + skipped;
    }
}
