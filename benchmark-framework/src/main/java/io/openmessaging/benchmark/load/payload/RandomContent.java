package io.openmessaging.benchmark.load.payload;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Writes the random part of a payload: OMB's random bytes before zeros, or a filler file's text. Immutable. */
final class RandomContent implements GeneratedContent {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final double ratio;
    /** What each random byte becomes. */
    private final byte @Nullable [] characters;

    private RandomContent(double ratio, byte @Nullable [] characters) {
        this.ratio = ratio;
        this.characters = characters;
    }

    static RandomContent bytes(double ratio) {
        return new RandomContent(ratio, null);
    }

    static RandomContent text(String alphabet) {
        byte[] characters = new byte[1 << Byte.SIZE];
        for (int i = 0; i < characters.length; i++) {
            characters[i] = (byte) alphabet.charAt(i % alphabet.length());
        }
        return new RandomContent(1, characters);
    }

    @Override
    public int length(int size) {
        return (int) (size * ratio);
    }

    @Override
    public byte[] write(byte[] payload, SplittableRandom random) {
        int length = length(payload.length);
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            WORDS.set(payload, at, random.nextLong());
        }
        for (long last = at < length ? random.nextLong() : 0; at < length; at++, last >>>= Byte.SIZE) {
            payload[at] = (byte) last;
        }
        if (characters != null) {
            for (int i = 0; i < length; i++) {
                payload[i] = characters[Byte.toUnsignedInt(payload[i])];
            }
        }
        return payload;
    }
}
