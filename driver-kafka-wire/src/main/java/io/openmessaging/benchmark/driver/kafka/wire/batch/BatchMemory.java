package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.network.RequestBytes;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the buffers that batches are sent from. Thread-safe. */
public final class BatchMemory implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BatchMemory.class);
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final int MAPPED_FROM_BYTES = 128 << 10;
    private static final long MOST_MAPPED_BYTES = 256 << 20;
    private static final int PAGE_BYTES = 4096;

    private final Kind kind;
    private @Nullable FileChannel file;
    private long mappedBytes;

    /** What suits the way to the socket. */
    public enum Kind {
        /** Java's ciphers and codecs work on arrays. */
        HEAP,
        /** A socket copies from it directly. */
        DIRECT,
        /** Large buffers lie in a file in memory, which a socket sends with no copy. Only an answer says when it has. */
        MAPPED
    }

    public BatchMemory(Kind kind) {
        this.kind = kind;
    }

    EncodedBatch allocate(int bytes) {
        EncodedBatch mapped = kind == Kind.MAPPED && bytes >= MAPPED_FROM_BYTES ? map(bytes) : null;
        return mapped != null
                ? mapped
                : new EncodedBatch(
                        kind == Kind.HEAP ? ByteBuffer.allocate(bytes) : ByteBuffer.allocateDirect(bytes), null);
    }

    /** Null where there is no such file system, or it is small, as in a container. A broker may need its room too. */
    private synchronized @Nullable EncodedBatch map(int bytes) {
        if (mappedBytes + bytes
                > Math.min(MOST_MAPPED_BYTES, SHARED_MEMORY.toFile().getUsableSpace() / 2)) {
            return null;
        }
        try {
            if (file == null) {
                // On Linux, this unlinks the file at once.
                file = FileChannel.open(
                        Files.createTempFile(SHARED_MEMORY, "brokerlab-batches-", ""),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            long offset = mappedBytes;
            mappedBytes += (bytes + PAGE_BYTES - 1) / PAGE_BYTES * (long) PAGE_BYTES;
            // A write fails where there is no room; a mapped page would crash the JVM instead.
            for (ByteBuffer zeros = ByteBuffer.allocate(bytes); zeros.hasRemaining(); ) {
                file.write(zeros, offset + zeros.position());
            }
            return new EncodedBatch(
                    file.map(FileChannel.MapMode.READ_WRITE, offset, bytes), new RequestBytes.FilePlace(file, offset));
        } catch (IOException e) {
            LOG.info("Further batches are copied into their sockets: {}", BenchmarkException.describe(e));
            mappedBytes = MOST_MAPPED_BYTES;
            return null;
        }
    }

    /** Gives the file's pages back now, where a mapping would keep them until it is collected. No buffer may be in use. */
    @Override
    public synchronized void close() {
        mappedBytes = MOST_MAPPED_BYTES;
        try (FileChannel closing = file) {
            if (closing != null) {
                closing.truncate(0);
            }
        } catch (IOException e) {
            LOG.debug("Cannot empty the batches' file", e);
        }
    }
}
