package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** What a tool really sent, by the batch headers in the broker's log files. */
record StoredBatches(long batches, long messages, long bytes) {
    static final StoredBatches NONE = new StoredBatches(0, 0, 0);

    // Places in the header of a record batch.
    private static final int LENGTH = 8;
    private static final int ATTRIBUTES = 21;
    private static final int PRODUCER_ID = 43;
    private static final int COUNT = 57;
    private static final int HEADER_BYTES = 61;
    private static final int CODEC_BITS = 7;
    private static final int LZ4 = 3;

    /** Throws if a batch is not idempotent, or has another codec. */
    static StoredBatches in(List<Path> partitions, boolean lz4) throws IOException {
        StoredBatches sum = NONE;
        for (Path partition : partitions) {
            try (DirectoryStream<Path> segments = Files.newDirectoryStream(partition, "*.log")) {
                for (Path segment : segments) {
                    sum = sum.plus(inSegment(segment, lz4));
                }
            }
        }
        return sum;
    }

    private static StoredBatches inSegment(Path segment, boolean lz4) throws IOException {
        StoredBatches sum = NONE;
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        try (FileChannel file = FileChannel.open(segment)) {
            while (file.read(header.clear(), sum.bytes) == HEADER_BYTES) {
                if (header.getLong(PRODUCER_ID) < 0) {
                    throw new BenchmarkException("it sent a batch without idempotence");
                }
                if ((header.getShort(ATTRIBUTES) & CODEC_BITS) != (lz4 ? LZ4 : 0)) {
                    throw new BenchmarkException("it sent a batch with another codec than the case's");
                }
                sum = sum.plus(
                        new StoredBatches(1, header.getInt(COUNT), LENGTH + Integer.BYTES + header.getInt(LENGTH)));
            }
        } catch (NoSuchFileException removedByRetention) {
            return NONE;
        }
        return sum;
    }

    StoredBatches plus(StoredBatches more) {
        return new StoredBatches(batches + more.batches, messages + more.messages, bytes + more.bytes);
    }

    double messagesEach() {
        return (double) messages / batches;
    }
}
