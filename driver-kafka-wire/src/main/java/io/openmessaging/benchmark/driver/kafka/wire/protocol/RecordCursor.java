package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Walks the records of a batch where they lie, with no object for any of them. */
final class RecordCursor implements IncomingBatch {
    private static final ByteBuffer STAMP = ByteBuffer.wrap(MessageHeader.STAMP.getBytes(StandardCharsets.UTF_8));

    private final int partition;
    private final ByteBuffer bytes;
    private final long baseOffset;
    private final long baseTimestamp;
    private final boolean appendTime;
    private final long fromOffset;
    private int left;
    private int nextRecord;
    private int at;
    /** Negative for a tombstone. */
    private int size;

    private long offset;
    private long timestamp;

    /**
     * Skips the records before {@code fromOffset}, since a broker returns whole batches.
     *
     * @param batch starts with the header
     * @param records uncompressed
     */
    RecordCursor(int partition, ByteBuffer batch, ByteBuffer records, long fromOffset) {
        this.partition = partition;
        this.bytes = records;
        this.fromOffset = fromOffset;
        baseOffset = batch.getLong(0);
        appendTime = (batch.getShort(RecordFormat.ATTRIBUTES) & RecordFormat.APPEND_TIME_BIT) != 0;
        baseTimestamp = batch.getLong(appendTime ? RecordFormat.MAX_TIMESTAMP : RecordFormat.BASE_TIMESTAMP);
        left = batch.getInt(RecordFormat.COUNT);
    }

    @Override
    public boolean next() {
        while (left > 0) {
            left--;
            at = nextRecord;
            int length = (int) varint();
            nextRecord = at + length;
            // The attributes, which have no meaning yet.
            at++;
            long timeDelta = varint();
            timestamp = appendTime ? baseTimestamp : baseTimestamp + timeDelta;
            offset = baseOffset + varint();
            int keySize = (int) varint();
            at += Math.max(0, keySize);
            size = (int) varint();
            if (offset >= fromOffset) {
                return true;
            }
        }
        return false;
    }

    /** Most are of one or two bytes, and a loop would cost more than reading them. */
    private long varint() {
        int first = bytes.get(at);
        if (first >= 0) {
            at++;
            return signed(first);
        }
        int second = bytes.get(at + 1);
        if (second >= 0) {
            at += 2;
            return signed(second << 7 | (first & 0x7f));
        }
        return longVarint();
    }

    private long longVarint() {
        byte part = bytes.get(at++);
        long zigZag = part & 0x7f;
        for (int shift = 7; part < 0; shift += 7) {
            part = bytes.get(at++);
            zigZag |= (long) (part & 0x7f) << shift;
        }
        return signed(zigZag);
    }

    private static long signed(long zigZag) {
        return zigZag >>> 1 ^ -(zigZag & 1);
    }

    @Override
    public int partition() {
        return partition;
    }

    @Override
    public ByteBuffer bytes() {
        return bytes;
    }

    @Override
    public int position() {
        return at;
    }

    @Override
    public int size() {
        return Math.max(0, size);
    }

    @Override
    public boolean isTombstone() {
        return size < 0;
    }

    @Override
    public @Nullable ByteBuffer header() {
        // A lone byte after the payload can only say that there are no headers.
        return nextRecord - at - size() == 1 ? null : findStamp();
    }

    /** The last of that name, as Kafka's consumer would give. */
    private @Nullable ByteBuffer findStamp() {
        int payloadAt = at;
        at += size();
        ByteBuffer found = null;
        for (long headers = varint(); headers > 0; headers--) {
            int nameSize = (int) varint();
            boolean stamp =
                    nameSize == STAMP.limit() && bytes.slice(at, nameSize).equals(STAMP);
            at += nameSize;
            int valueSize = Math.max(0, (int) varint());
            found = stamp ? bytes.slice(at, valueSize) : found;
            at += valueSize;
        }
        at = payloadAt;
        return found;
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public long timestamp() {
        return timestamp;
    }
}
