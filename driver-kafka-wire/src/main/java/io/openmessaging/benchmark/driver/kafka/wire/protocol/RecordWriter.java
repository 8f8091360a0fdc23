package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.OutgoingBatch;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/** Writes records of any shape, one after another, to make a batch. */
public final class RecordWriter {
    private final long baseTimestamp;
    private long maxTimestamp;
    private EncodedBatch batch;
    private ByteBuffer out;
    private int count;

    public RecordWriter(EncodedBatch batch, long baseTimestamp) {
        this.batch = batch;
        this.baseTimestamp = baseTimestamp;
        maxTimestamp = baseTimestamp;
        out = batch.bytes().duplicate().position(RecordFormat.RECORDS);
    }

    /** A batch of one record, for one use. */
    public static EncodedBatch single(byte @Nullable [] key, OutgoingBatch.Message message, long timestamp) {
        int size = RecordFormat.RECORDS + withLength(bodySize(0, 0, key, message));
        RecordWriter writer = new RecordWriter(new EncodedBatch(ByteBuffer.allocate(size)), timestamp);
        writer.add(timestamp, key, message);
        return writer.finish();
    }

    public int count() {
        return count;
    }

    /** What the batch would come to with this record. */
    public int sizeWith(long timestamp, byte @Nullable [] key, OutgoingBatch.Message message) {
        return out.position() + withLength(bodySize(count, timestamp - baseTimestamp, key, message));
    }

    /** Goes on in a larger buffer. */
    public void moveTo(EncodedBatch larger) {
        batch = larger;
        out = larger.bytes().duplicate().put(out.flip());
    }

    public void add(long timestamp, byte @Nullable [] key, OutgoingBatch.Message message) {
        long delta = timestamp - baseTimestamp;
        ByteUtils.writeVarint(bodySize(count, delta, key, message), out);
        ByteUtils.writeVarlong(delta, out.put((byte) 0));
        ByteUtils.writeVarint(count++, out);
        write(key);
        write(message.payload());
        ByteUtils.writeVarint(message.headers().size(), out);
        for (MessageHeader header : message.headers()) {
            write(header.name().getBytes(StandardCharsets.UTF_8));
            write(header.value());
        }
        maxTimestamp = Math.max(maxTimestamp, timestamp);
    }

    public EncodedBatch finish() {
        batch.describe(count, out.position(), baseTimestamp, maxTimestamp, 0);
        return batch;
    }

    private void write(byte @Nullable [] field) {
        ByteUtils.writeVarint(field == null ? -1 : field.length, out);
        if (field != null) {
            out.put(field);
        }
    }

    /** The 1 is for the attributes. */
    private static int bodySize(int index, long delta, byte @Nullable [] key, OutgoingBatch.Message message) {
        int size = 1
                + ByteUtils.sizeOfVarlong(delta)
                + ByteUtils.sizeOfVarint(index)
                + sizeOf(key)
                + sizeOf(message.payload())
                + ByteUtils.sizeOfVarint(message.headers().size());
        for (MessageHeader header : message.headers()) {
            size += withLength(Utils.utf8Length(header.name())) + sizeOf(header.value());
        }
        return size;
    }

    private static int sizeOf(byte @Nullable [] field) {
        return field == null ? 1 : withLength(field.length);
    }

    private static int withLength(int bytes) {
        return ByteUtils.sizeOfVarint(bytes) + bytes;
    }
}
