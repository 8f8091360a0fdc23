package io.openmessaging.benchmark.driver.tiered.harness;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;

/**
 * A Kafka log segment of random records, with its offset index. The log is in a file, as a broker's is, which keeps
 * it out of the heap; the file has no name, so that it goes with this process however that ends.
 */
final class Segment implements AutoCloseable {
    private static final int INDEX_ENTRY_BYTES = 8;
    private static final int READ_BYTES = 128 * 1024;

    private final SegmentShape shape;
    private final long baseOffset;
    private final FileChannel log;
    private final ByteBuffer index;

    private Segment(SegmentShape shape, long baseOffset, FileChannel log) {
        this.shape = shape;
        this.baseOffset = baseOffset;
        this.log = log;
        this.index = ByteBuffer.allocate((shape.batches() - 1) * INDEX_ENTRY_BYTES);
    }

    static Segment build(SegmentShape shape, long baseOffset) throws IOException {
        Path file = Files.createTempFile("brokerlab-segment-", ".log");
        Segment segment = new Segment(
                shape,
                baseOffset,
                FileChannel.open(
                        file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE));
        try {
            segment.fill();
            return segment;
        } catch (IOException | RuntimeException e) {
            segment.close();
            throw e;
        }
    }

    /** No two records are alike, so a store that compresses or deduplicates gains nothing. */
    private void fill() throws IOException {
        SplittableRandom random = new SplittableRandom();
        ByteBuffer value = ByteBuffer.allocate(shape.recordBytes() + Long.BYTES);
        ByteBuffer space = ByteBuffer.allocate(shape.batchBytes());
        long now = System.currentTimeMillis();
        for (int batch = 0; batch < shape.batches(); batch++) {
            MemoryRecordsBuilder builder =
                    MemoryRecords.builder(space.clear(), Compression.NONE, TimestampType.CREATE_TIME, offsetOf(batch));
            for (int i = 0; i < shape.recordsPerBatch(); i++) {
                for (value.clear(); value.position() < shape.recordBytes(); ) {
                    value.putLong(random.nextLong());
                }
                builder.append(now, null, value.position(0).limit(shape.recordBytes()));
            }
            if (batch > 0) {
                // As in Kafka: the batch's last offset, relative to the segment's first, and where the batch starts.
                index.putInt((int) (offsetOf(batch + 1) - 1 - baseOffset)).putInt((int) shape.positionOf(batch));
            }
            builder.build().writeFullyTo(log);
        }
    }

    private long offsetOf(int batch) {
        return baseOffset + (long) batch * shape.recordsPerBatch();
    }

    /** As Kafka names a segment's files, without the extension. */
    String name() {
        return String.format(Locale.ROOT, "%020d", baseOffset);
    }

    byte[] index() {
        return index.array();
    }

    /** The range that starts where the index says that this batch does, and what it must hold. */
    Range range(String object, int batch, int length) throws IOException {
        long first = index.getInt((batch - 1) * INDEX_ENTRY_BYTES + Integer.BYTES);
        CRC32C checksum = new CRC32C();
        byte[] piece = new byte[READ_BYTES];
        try (InputStream in = open(first, length)) {
            for (int read = in.read(piece); read >= 0; read = in.read(piece)) {
                checksum.update(piece, 0, read);
            }
        }
        return new Range(object, shape, first, length, offsetOf(batch), checksum.getValue());
    }

    /** Any number of these may be open at once. */
    InputStream open(long first, long length) {
        return new InputStream() {
            private long position = first;

            @Override
            public int read(byte[] into, int offset, int most) throws IOException {
                long left = first + length - position;
                int read =
                        left == 0 ? -1 : log.read(ByteBuffer.wrap(into, offset, (int) Math.min(most, left)), position);
                position += Math.max(0, read);
                return read;
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }
        };
    }

    @Override
    public void close() throws IOException {
        log.close();
    }
}
