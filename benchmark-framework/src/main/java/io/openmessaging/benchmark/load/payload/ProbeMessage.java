package io.openmessaging.benchmark.load.payload;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The message that proves the path from producers to consumers before the load. It is in no count or latency. */
public final class ProbeMessage {
    public static final Optional<String> KEY = Optional.of("key");

    /** As long as a stamp, because some drivers write a header of that size into the payload. */
    private static final byte[] CONTENT = "brokerlab-readiness-probe".getBytes(StandardCharsets.US_ASCII);

    private ProbeMessage() {}

    public static byte[] payload() {
        return CONTENT.clone();
    }

    public static boolean is(ByteBuffer payload) {
        return isAt(payload, payload.position(), payload.remaining());
    }

    public static boolean isAt(ByteBuffer bytes, int at, int size) {
        return size == CONTENT.length && bytes.slice(at, size).equals(ByteBuffer.wrap(CONTENT));
    }
}
