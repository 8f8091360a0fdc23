package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Metrics;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * The first 24 bytes of a payload, which name the message and let a consumer tell whether it arrived whole.
 *
 * <pre>
 * 0   producer (16 bits, low), sequence (48 bits)
 * 8   producer (16 bits, high), due time in microseconds of run time (48 bits)
 * 16  a hash of those and the run's key (32 bits), CRC-32C of the rest of the payload (32 bits)
 * </pre>
 */
public final class Stamp {
    public static final int SIZE = 24;

    private static final VarHandle ARRAY = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle BUFFER = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long LOW_48 = (1L << 48) - 1;

    private final long runKey;

    /** The key keeps other runs' messages from being taken for this one's. */
    Stamp(long runKey) {
        this.runKey = runKey;
    }

    void write(byte[] payload, int producer, long sequence, long dueNanos, int bodyChecksum) {
        long first = (long) producer << 48 | sequence;
        long second = (long) (producer >>> 16) << 48 | Metrics.toMicros(dueNanos);
        ARRAY.set(payload, 0, first);
        ARRAY.set(payload, 8, second);
        ARRAY.set(payload, 16, (long) hash(first, second) << 32 | Integer.toUnsignedLong(bodyChecksum));
    }

    /** The other readers may be used only when this holds. */
    boolean isOn(ByteBuffer payload) {
        return payload.remaining() >= SIZE
                && (int) (word(payload, 16) >>> 32) == hash(word(payload, 0), word(payload, 8));
    }

    static int producer(ByteBuffer payload) {
        return (int) (word(payload, 0) >>> 48 | (word(payload, 8) >>> 48) << 16);
    }

    static long sequence(ByteBuffer payload) {
        return word(payload, 0) & LOW_48;
    }

    static long dueMicros(ByteBuffer payload) {
        return word(payload, 8) & LOW_48;
    }

    static boolean bodyIsWhole(ByteBuffer payload) {
        return (int) word(payload, 16) == bodyChecksum(payload);
    }

    static int bodyChecksum(ByteBuffer payload) {
        CRC32C crc = new CRC32C();
        crc.update(payload.slice(payload.position() + SIZE, payload.remaining() - SIZE));
        return (int) crc.getValue();
    }

    private static long word(ByteBuffer payload, int offset) {
        return (long) BUFFER.get(payload, payload.position() + offset);
    }

    private int hash(long first, long second) {
        long mixed = (first ^ runKey) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 32 ^ second) * 0xD6E8FEB86659FD93L;
        return (int) (mixed ^ mixed >>> 32);
    }
}
