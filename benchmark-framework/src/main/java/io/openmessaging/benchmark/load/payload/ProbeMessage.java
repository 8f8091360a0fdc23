package io.openmessaging.benchmark.load.payload;

import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The message that proves the path from producers to consumers before the load. It is in no count or latency. */
public final class ProbeMessage {
    public static final Optional<String> KEY = Optional.of("key");

    /** As long as a stamp, because some drivers write a header of that size into the payload. */
    private static final byte[] CONTENT = "brokerlab-readiness-probe".getBytes(StandardCharsets.US_ASCII);

    private ProbeMessage() {}

    public static byte[] payload() {
        return CONTENT.clone();
    }

    /** What a probe holds where a topic's other readers expect the workload's format. */
    public static byte[] disguise(SendSettings traffic) {
        return traffic.payloads().isEmpty()
                ? Payloads.generator(traffic)
                        .write(new byte[traffic.messageSize()], new SplittableRandom(traffic.seed()))
                : traffic.payloads().get(0);
    }

    /** The headers that go with the disguise, or null for none. The probe itself takes the stamp's place. */
    public static @Nullable List<MessageHeader> headers(SendSettings traffic) {
        List<MessageHeader> headers = new MessageHeaders(traffic.variety())
                .next(new SplittableRandom(traffic.seed()), traffic.stampInHeader() ? payload() : null);
        return headers.isEmpty() ? null : headers;
    }

    public static boolean is(ByteBuffer payload) {
        return isAt(payload, payload.position(), payload.remaining());
    }

    public static boolean isAt(ByteBuffer bytes, int at, int size) {
        return size == CONTENT.length && bytes.slice(at, size).equals(ByteBuffer.wrap(CONTENT));
    }
}
