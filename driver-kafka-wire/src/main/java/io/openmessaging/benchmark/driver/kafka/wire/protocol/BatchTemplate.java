package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/**
 * A full record batch, encoded once. Its first n records are a batch too, so every batch of a run is a copy of its
 * start with a few fields patched. Immutable.
 */
public final class BatchTemplate {
    /** Time deltas are varints, and one that is patched must keep its width: 0 to 63 in a byte, 64 to 8191 in two. */
    private static final int WIDE_FROM = 64;

    private static final int WIDE_UNTIL = 8192;

    /** The longest time between a batch's first and last record. */
    public static final int MAX_SPAN_MILLIS = WIDE_UNTIL - WIDE_FROM - 2;

    private static final int NO_KEY = -1;

    private final int leastDelta;
    private final byte[] encoded;
    private final int[] timeAt;
    private final int[] keyAt;
    private final int[] valueAt;
    private final int[] endAt;
    private final @Nullable PatchedChecksum patchedChecksum;

    /**
     * Holds at least one record, however large.
     *
     * @param key null for none; others of its length can be patched in
     */
    public BatchTemplate(byte[] payload, byte @Nullable [] key, int maxBytes, long spanMillis) {
        // Rounding to milliseconds can add one to the span.
        leastDelta = spanMillis + 1 < WIDE_FROM ? 0 : WIDE_FROM;
        int keySize = key == null ? NO_KEY : key.length;
        int valueSize = payload.length;
        int records = 0;
        long size = RecordFormat.RECORDS;
        for (; records == 0 || size + recordSize(records, keySize, valueSize) <= maxBytes; records++) {
            size += recordSize(records, keySize, valueSize);
        }
        encoded = new byte[Math.toIntExact(size)];
        timeAt = new int[records];
        keyAt = new int[records];
        valueAt = new int[records];
        endAt = new int[records];
        ByteBuffer out = ByteBuffer.wrap(encoded).position(RecordFormat.RECORDS);
        for (int i = 0; i < records; i++) {
            ByteUtils.writeVarint(bodySize(i, keySize, valueSize), out);
            timeAt[i] = out.put((byte) 0).position();
            ByteUtils.writeVarint(leastDelta, out);
            ByteUtils.writeVarint(i, out);
            ByteUtils.writeVarint(keySize, out);
            keyAt[i] = out.position();
            if (key != null) {
                out.put(key);
            }
            ByteUtils.writeVarint(valueSize, out);
            valueAt[i] = out.position();
            endAt[i] = out.put(payload).put((byte) 0).position();
        }
        patchedChecksum = records > 1 && valueSize >= PatchedChecksum.PAYS_FROM_BYTES
                ? new PatchedChecksum(valueAt, endAt)
                : null;
    }

    private int recordSize(int index, int keySize, int valueSize) {
        int body = bodySize(index, keySize, valueSize);
        return ByteUtils.sizeOfVarint(body) + body;
    }

    /** The 2 is for the attributes and the number of headers. */
    private int bodySize(int index, int keySize, int valueSize) {
        return 2
                + ByteUtils.sizeOfVarint(leastDelta)
                + ByteUtils.sizeOfVarint(index)
                + ByteUtils.sizeOfVarint(keySize)
                + Math.max(0, keySize)
                + ByteUtils.sizeOfVarint(valueSize)
                + valueSize;
    }

    /** How many records a full batch has. */
    public int capacity() {
        return endAt.length;
    }

    public int bytes(int records) {
        return endAt[records - 1];
    }

    /** A copy with payloads of its own, of the template's size, in a buffer that has room for it. */
    public TemplateCopy copy(int records, IntFunction<byte[]> payloads, EncodedBatch buffer) {
        ByteBuffer copy = buffer.bytes().put(0, encoded, 0, bytes(records));
        for (int record = 0; record < records; record++) {
            copy.put(valueAt[record], payloads.apply(record));
        }
        return new TemplateCopy(this, buffer, records);
    }

    /** What {@link #checksum} needs to know of a copy's payloads. */
    int[] tailChecksums(ByteBuffer batch, int records) {
        return patchedChecksum == null ? new int[0] : patchedChecksum.tails(batch, records);
    }

    int checksum(ByteBuffer batch, int records, int[] tailChecksums) {
        return patchedChecksum == null
                ? RecordFormat.checksum(batch, RecordFormat.RECORDS, bytes(records))
                : patchedChecksum.of(batch, records, tailChecksums);
    }

    /** Not to be changed. */
    public int[] valuePositions() {
        return valueAt;
    }

    void putKey(ByteBuffer batch, int record, byte[] key) {
        batch.put(keyAt[record], key);
    }

    /** What the batch's base timestamp must be, for its first record to have this one. */
    long baseTimestamp(long first) {
        return first - leastDelta;
    }

    void putTime(ByteBuffer batch, int record, int millisAfterFirst) {
        int zigZag = (leastDelta + millisAfterFirst) << 1;
        if (leastDelta == 0) {
            batch.put(timeAt[record], (byte) zigZag);
        } else {
            batch.put(timeAt[record], (byte) (zigZag | 0x80)).put(timeAt[record] + 1, (byte) (zigZag >>> 7));
        }
    }
}
