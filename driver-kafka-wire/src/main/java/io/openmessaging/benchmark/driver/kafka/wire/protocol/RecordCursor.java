package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.IncomingBatch;
import java.nio.ByteBuffer;

/** Walks the records of an uncompressed batch where they lie, with no object for any of them. */
final class RecordCursor implements IncomingBatch {
    private final int partition;
    private final ByteBuffer bytes;
    private final long baseOffset;
    private final long baseTimestamp;
    private final boolean appendTime;
    private final long fromOffset;
    private int left;
    private int nextRecord;
    private int at;
    private int size;
    private long offset;
    private long timestamp;

    /** Skips the records before {@code fromOffset}, since a broker returns whole batches. */
    RecordCursor(int partition, ByteBuffer bytes, int batchAt, long fromOffset) {
        this.partition = partition;
        this.bytes = bytes;
        this.fromOffset = fromOffset;
        baseOffset = bytes.getLong(batchAt);
        appendTime = (bytes.getShort(batchAt + RecordFormat.ATTRIBUTES) & RecordFormat.APPEND_TIME_BIT) != 0;
        baseTimestamp =
                bytes.getLong(batchAt + (appendTime ? RecordFormat.MAX_TIMESTAMP : RecordFormat.BASE_TIMESTAMP));
        left = bytes.getInt(batchAt + RecordFormat.COUNT);
        nextRecord = batchAt + RecordFormat.RECORDS;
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
            size = Math.max(0, (int) varint());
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
        return size;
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
