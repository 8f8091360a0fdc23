package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.utils.internals.BufferSupplier;

/** Unpacks one batch's records after another into the same buffer. For one thread. */
final class Decompressor {
    private static final int STEP_BYTES = 64 << 10;

    private final BufferSupplier buffers = BufferSupplier.create();
    private ByteBuffer plain = ByteBuffer.allocate(0);

    /** Valid until the next call. */
    ByteBuffer unpack(int codec, ByteBuffer packed) {
        plain.clear();
        if (codec == CompressionType.LZ4.id && Lz4Frames.isUsual(packed)) {
            plain = Lz4Frames.read(packed, plain);
            return plain.flip();
        }
        Compression compression = Compression.of(CompressionType.forId(codec)).build();
        try (InputStream stream = compression.wrapForInput(packed, RecordFormat.VERSION, buffers)) {
            for (int read = 0; read >= 0; read = stream.read(plain.array(), plain.position(), plain.remaining())) {
                plain = withRoom(plain.position(plain.position() + read), STEP_BYTES);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return plain.flip();
    }

    static ByteBuffer withRoom(ByteBuffer buffer, int bytes) {
        return buffer.remaining() >= bytes
                ? buffer
                : ByteBuffer.allocate(2 * buffer.position() + bytes).put(buffer.flip());
    }
}
