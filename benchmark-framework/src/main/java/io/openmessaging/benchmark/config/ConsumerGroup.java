package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.config.value.ProcessingTime;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subscription that each topic has.
 *
 * @param name for its figures; the system knows it by a fresh name
 * @param consumers for each topic
 * @param processing absent when its consumers do no work
 */
public record ConsumerGroup(
        String name, int consumers, @Nullable ProcessingTime processing) {
    public static final TypedKey<Long> CONSUMERS = Key.integer("consumers", "The group's members on each topic.")
            .orElse(1)
            .between(1, 10_000_000);
    public static final TypedKey<String> PROCESSING_TIME = Key.text(
            "processingTime",
            "How long each message holds a consumer: `5ms`, `2ms-8ms`, `exponential 5ms`, or `p50 2ms p99 40ms`.");

    static final List<Key> KEYS = List.of(CONSUMERS, PROCESSING_TIME);

    static List<ConsumerGroup> named(Settings keys) {
        return keys.get(MessagingKeys.GROUPS).entrySet().stream()
                .map(group -> new ConsumerGroup(
                        group.getKey(),
                        Math.toIntExact(group.getValue().get(CONSUMERS)),
                        group.getValue()
                                .find(PROCESSING_TIME)
                                .map(ProcessingTime::parse)
                                .orElse(null)))
                .toList();
    }

    /** What follows the name of a metric of this group's own. */
    public String source() {
        return "@" + name;
    }
}
