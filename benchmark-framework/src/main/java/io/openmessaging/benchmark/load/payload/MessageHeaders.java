package io.openmessaging.benchmark.load.payload;

import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes each message's headers: the workload's, and then the stamp's. Immutable. */
final class MessageHeaders {
    private static final RandomContent HEX = RandomContent.text("0123456789abcdef");

    private final List<MessageHeader> fixed;
    private final Map<String, Integer> sizes;
    private final int bytes;

    MessageHeaders(Variety variety) {
        fixed = variety.headers().entrySet().stream()
                .map(header ->
                        new MessageHeader(header.getKey(), header.getValue().getBytes(StandardCharsets.UTF_8)))
                .toList();
        sizes = variety.headerSizes();
        bytes = variety.headerBytes();
    }

    List<MessageHeader> next(SplittableRandom random, byte @Nullable [] stamp) {
        if (stamp == null && sizes.isEmpty()) {
            return fixed;
        }
        List<MessageHeader> all = new ArrayList<>(fixed.size() + sizes.size() + 1);
        all.addAll(fixed);
        sizes.forEach((name, size) -> all.add(new MessageHeader(name, HEX.write(new byte[size], random))));
        if (stamp != null) {
            all.add(new MessageHeader(MessageHeader.STAMP, stamp));
        }
        return all;
    }

    /** The names and values of one message's headers. */
    int bytes(boolean withStamp) {
        return bytes + (withStamp ? MessageHeader.STAMP.length() + Stamp.SIZE : 0);
    }
}
