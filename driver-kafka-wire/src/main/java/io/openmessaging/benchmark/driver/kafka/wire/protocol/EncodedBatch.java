package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** A copy of a template's start, which is filled and sent again and again. One thread at a time may use it. */
public final class EncodedBatch {
    private final BatchTemplate template;
    private final ByteBuffer bytes;
    private final int capacity;
    private final int[] tailChecksums;
    private int count;
    /** Records beyond this still have the template's time delta. */
    private int timed;

    EncodedBatch(BatchTemplate template, ByteBuffer bytes, int capacity) {
        this.template = template;
        this.bytes = bytes;
        this.capacity = capacity;
        tailChecksums = template.tailChecksums(bytes, capacity);
    }

    public int capacity() {
        return capacity;
    }

    public int count() {
        return count;
    }

    /** On the wire. */
    public int size() {
        return template.bytes(count);
    }

    /** For stamping the payloads, which are at {@link #valuePositions}. */
    public ByteBuffer bytes() {
        return bytes;
    }

    public int[] valuePositions() {
        return template.valuePositions();
    }

    /** Makes this a batch of that many records, whose timestamps never fall. */
    public void fill(int records, IntToLongFunction timestamps) {
        count = records;
        long first = timestamps.applyAsLong(0);
        long last = timestamps.applyAsLong(records - 1);
        bytes.putInt(RecordFormat.LENGTH, size() - RecordFormat.LEADER_EPOCH)
                .putInt(RecordFormat.LAST_OFFSET_DELTA, records - 1)
                .putLong(RecordFormat.BASE_TIMESTAMP, template.baseTimestamp(first))
                .putLong(RecordFormat.MAX_TIMESTAMP, last)
                .putInt(RecordFormat.COUNT, records);
        if (first == last) {
            for (; timed > 0; timed--) {
                template.putTime(bytes, timed - 1, 0);
            }
        } else {
            for (int i = 0; i < records; i++) {
                template.putTime(bytes, i, (int) (timestamps.applyAsLong(i) - first));
            }
            timed = Math.max(timed, records);
        }
    }

    public void putKey(int record, byte[] key) {
        template.putKey(bytes, record, key);
    }

    /** All three are -1 without idempotence. */
    public void number(long producerId, short epoch, int sequence) {
        bytes.putLong(RecordFormat.PRODUCER_ID, producerId)
                .putShort(RecordFormat.PRODUCER_EPOCH, epoch)
                .putInt(RecordFormat.BASE_SEQUENCE, sequence);
    }

    /** The checksum comes last, since a retry may number the batch anew. */
    MemoryRecords seal() {
        bytes.putInt(RecordFormat.CRC, template.checksum(bytes, count, tailChecksums));
        return MemoryRecords.readableRecords(bytes.slice(0, size()));
    }
}
