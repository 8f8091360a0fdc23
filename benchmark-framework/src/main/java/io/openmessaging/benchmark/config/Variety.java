package io.openmessaging.benchmark.config;

import static io.openmessaging.benchmark.config.MessagingKeys.HEADERS;
import static io.openmessaging.benchmark.config.MessagingKeys.HEADER_SIZES;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_COUNT;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_SKEW;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE_DISTRIBUTION;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_FORMAT;
import static io.openmessaging.benchmark.config.MessagingKeys.PAYLOAD_LINES;
import static io.openmessaging.benchmark.config.MessagingKeys.TOMBSTONE_RATIO;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.config.value.PayloadFormat;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a run's messages differ from each other.
 *
 * @param sizes empty when all have the workload's {@code messageSize}
 * @param keySkew the exponent of Zipf's law, for {@link KeyDistributor#ZIPF}
 * @param keySize 0 for OMB's keys, of ten characters
 * @param text the payloads are a file's lines or generated JSON, which a stamp within them would spoil
 * @param headers those that are the same in every message
 * @param headerSizes those that are new in each, with their bytes
 */
public record Variety(
        List<Size> sizes,
        int keyCount,
        double keySkew,
        int keySize,
        PayloadFormat format,
        boolean text,
        Map<String, String> headers,
        Map<String, Integer> headerSizes,
        double tombstoneRatio) {
    /** One size, and OMB's 10,000 keys. */
    public static final Variety PLAIN = of(Settings.EMPTY);

    public static Variety of(Settings keys) {
        Settings weights = keys.section(MESSAGE_SIZE_DISTRIBUTION.name());
        List<Size> sizes = weights.asMap().keySet().stream()
                .map(range ->
                        new Size(Size.midpoint(range), weights.number(range).orElseThrow()))
                .filter(size -> size.weight() != 0)
                .toList();
        Settings sized = keys.section(HEADER_SIZES.name());
        Map<String, Integer> headerSizes = new LinkedHashMap<>();
        sized.asMap()
                .keySet()
                .forEach(name ->
                        headerSizes.put(name, sized.number(name).orElseThrow().intValue()));
        return new Variety(
                sizes,
                Math.toIntExact(keys.get(KEY_COUNT)),
                keys.get(KEY_SKEW),
                Math.toIntExact(keys.find(KEY_SIZE).orElse(0L)),
                keys.get(PAYLOAD_FORMAT),
                keys.has(PAYLOAD_LINES.name()) || keys.get(PAYLOAD_FORMAT) == PayloadFormat.JSON,
                keys.properties(HEADERS.name()),
                headerSizes,
                keys.get(TOMBSTONE_RATIO));
    }

    /** Whether messages have headers of the workload's own. */
    public boolean hasHeaders() {
        return !headers.isEmpty() || !headerSizes.isEmpty();
    }

    /** The names and values of one message's own headers. */
    public int headerBytes() {
        return Stream.of(headers.keySet(), headers.values(), headerSizes.keySet())
                        .flatMap(Collection::stream)
                        .mapToInt(text -> text.getBytes(StandardCharsets.UTF_8).length)
                        .sum()
                + headerSizes.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** What a message holds on average, where all but the tombstones have this mean size. */
    public static double bytesPerMessage(long messageSize, double tombstoneRatio) {
        return Math.max(1, messageSize) * (1 - tombstoneRatio);
    }

    public double meanSize() {
        return sizes.stream().mapToDouble(size -> size.bytes() * size.weight()).sum()
                / sizes.stream().mapToDouble(Size::weight).sum();
    }

    /** A payload size, and how often it is sent in relation to the others. */
    public record Size(int bytes, double weight) {
        /** Of a size or a range of sizes. The key is OMB's, and so KB and MB are powers of two, as they are there. */
        static int midpoint(String range) {
            String[] ends = range.replaceAll("(?i)([km])b", "$1iB").split("-", -1);
            long low = Quantities.bytes(ends[0]);
            long high = Quantities.bytes(ends[ends.length - 1]);
            if (ends.length > 2 || high < Math.max(1, low) || high > 1 << 30) {
                throw new IllegalArgumentException(
                        "'" + range + "' is not a size or a range of sizes up to 1 GiB, such as 1KiB or 0-256");
            }
            return (int) Math.max(1, (low + high) / 2);
        }
    }
}
