package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;

/** A buffer that holds one record batch after another. One thread at a time may use it. */
public final class EncodedBatch {
    /** Where the records begin. */
    public static final int HEADER_BYTES = RecordFormat.RECORDS;

    private final ByteBuffer bytes;
    private int count;
    private int size;
    private int recordsChecksum;

    public EncodedBatch(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    public int count() {
        return count;
    }

    /** On the wire. */
    public int size() {
        return size;
    }

    /** Used by absolute position only. */
    public ByteBuffer bytes() {
        return bytes;
    }

    /** Makes a batch of the records that have been written. */
    void describe(int records, int batchSize, long baseTimestamp, long maxTimestamp, int codec) {
        count = records;
        size = batchSize;
        bytes.putLong(0, 0)
                .putInt(RecordFormat.LENGTH, size - RecordFormat.LEADER_EPOCH)
                .putInt(RecordFormat.LEADER_EPOCH, -1)
                .put(RecordFormat.MAGIC, RecordFormat.VERSION)
                .putShort(RecordFormat.ATTRIBUTES, (short) codec)
                .putInt(RecordFormat.LAST_OFFSET_DELTA, records - 1)
                .putLong(RecordFormat.BASE_TIMESTAMP, baseTimestamp)
                .putLong(RecordFormat.MAX_TIMESTAMP, maxTimestamp)
                .putInt(RecordFormat.COUNT, records);
    }

    /** Makes this the same batch as another, which has no checksum yet. */
    public void copy(EncodedBatch other) {
        count = other.count;
        size = other.size;
        bytes.put(0, other.bytes, 0, size);
    }

    /** For the thread that wrote the records, while they are in its cache. */
    public void checksumRecords() {
        recordsChecksum = RecordFormat.checksum(bytes, HEADER_BYTES, size);
    }

    void checksumIs(int ofRecords) {
        recordsChecksum = ofRecords;
    }

    /** All three are -1 without idempotence. */
    public void number(long producerId, short epoch, int sequence) {
        bytes.putLong(RecordFormat.PRODUCER_ID, producerId)
                .putShort(RecordFormat.PRODUCER_EPOCH, epoch)
                .putInt(RecordFormat.BASE_SEQUENCE, sequence);
    }

    /** The header joins the checksum last, since a retry may number the batch anew. */
    public ByteBuffer seal() {
        int header = RecordFormat.checksum(bytes, RecordFormat.ATTRIBUTES, HEADER_BYTES);
        return bytes.putInt(RecordFormat.CRC, ChecksumAlgebra.join(header, recordsChecksum, size - HEADER_BYTES))
                .slice(0, size);
    }
}
