package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.kafka.common.record.internal.CompressionType;

/** LZ4's frames, written and read in place. Kafka's streams would make two buffers for each batch, and copy it twice. */
final class Lz4Frames {
    /** The magic number; version 1 with independent blocks; blocks of 64 KiB; and the checksum of those two bytes. */
    private static final byte[] START = {0x04, 0x22, 0x4D, 0x18, 0x60, 0x40, (byte) 0x82};

    private static final int BLOCK_BYTES = 64 << 10;
    private static final int STORED_BIT = Integer.MIN_VALUE;
    private static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();

    private Lz4Frames() {}

    /** As Kafka reads its level. */
    static LZ4Compressor compressor(int level) {
        return level == CompressionType.LZ4.defaultLevel() ? FACTORY.fastCompressor() : FACTORY.highCompressor(level);
    }

    static void write(LZ4Compressor compressor, ByteBuffer in, ByteBuffer out) {
        out.put(START);
        for (int from = 0; from < in.limit(); from += BLOCK_BYTES) {
            int plain = Math.min(BLOCK_BYTES, in.limit() - from);
            int at = out.position() + Integer.BYTES;
            int packed = compressor.compress(in, from, plain, out, at, out.limit() - at);
            if (packed >= plain) {
                out.put(at, in, from, plain);
            }
            out.putInt(Integer.reverseBytes(packed < plain ? packed : plain | STORED_BIT))
                    .position(at + Math.min(packed, plain));
        }
        out.putInt(0);
    }

    /** Whether the frame has the options that Kafka's producer, and ours, give it. */
    static boolean isUsual(ByteBuffer frame) {
        return frame.limit() > START.length && frame.slice(0, START.length).equals(ByteBuffer.wrap(START));
    }

    /** Reads a usual frame, and returns the buffer that holds it: the one given, or a larger. */
    static ByteBuffer read(ByteBuffer frame, ByteBuffer scratch) {
        ByteBuffer out = scratch;
        int at = START.length;
        for (int word = Integer.reverseBytes(frame.getInt(at));
                word != 0;
                word = Integer.reverseBytes(frame.getInt(at))) {
            at += Integer.BYTES;
            int size = word & ~STORED_BIT;
            out = Decompressor.withRoom(out, BLOCK_BYTES);
            if (word < 0) {
                out.put(frame.slice(at, size));
            } else {
                int plain = FACTORY.safeDecompressor().decompress(frame, at, size, out, out.position(), BLOCK_BYTES);
                out.position(out.position() + plain);
            }
            at += size;
        }
        return out;
    }
}
