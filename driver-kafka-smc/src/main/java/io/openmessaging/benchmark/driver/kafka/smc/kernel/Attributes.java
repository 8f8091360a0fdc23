package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** A run of netlink attributes, by type. Asking for one that is absent or too short is an {@link IOException}. */
final class Attributes {
    private static final int HEADER_BYTES = 4;
    private static final int TYPE_MASK = 0x3fff;

    private final Map<Integer, ByteBuffer> values = new HashMap<>();

    /** Reads from the offset to the end. */
    Attributes(ByteBuffer bytes, int offset) throws IOException {
        ByteBuffer run = Messages.part(bytes, offset, bytes.limit() - offset);
        for (int at = 0; at < run.limit(); ) {
            ByteBuffer header = Messages.part(run, at, HEADER_BYTES);
            int length = Short.toUnsignedInt(header.getShort(0));
            values.put(header.getShort(2) & TYPE_MASK, Messages.part(run, at + HEADER_BYTES, length - HEADER_BYTES));
            at += Messages.padded(length);
        }
    }

    boolean has(int type) {
        return values.containsKey(type);
    }

    ByteBuffer value(int type) throws IOException {
        ByteBuffer value = values.get(type);
        if (value == null) {
            throw new IOException("the kernel's reply lacks attribute " + type);
        }
        return value;
    }

    Attributes nested(int type) throws IOException {
        return new Attributes(value(type), 0);
    }

    /** Unsigned, of whichever width the kernel sent. */
    long number(int type) throws IOException {
        ByteBuffer value = value(type);
        return switch (value.limit()) {
            case Byte.BYTES -> Byte.toUnsignedLong(value.get(0));
            case Short.BYTES -> Short.toUnsignedLong(value.getShort(0));
            case Integer.BYTES -> Integer.toUnsignedLong(value.getInt(0));
            case Long.BYTES -> value.getLong(0);
            default -> throw new IOException("attribute " + type + " in the kernel's reply is not a number");
        };
    }

    String text(int type) throws IOException {
        return text(value(type));
    }

    /** Up to the first NUL, and without padding. */
    static String text(ByteBuffer bytes) {
        return StandardCharsets.US_ASCII
                .decode(bytes.duplicate())
                .toString()
                .split("\0", 2)[0]
                .strip();
    }
}
