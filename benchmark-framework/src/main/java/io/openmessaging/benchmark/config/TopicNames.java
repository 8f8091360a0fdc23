package io.openmessaging.benchmark.config;

import static io.openmessaging.benchmark.config.MessagingKeys.NEW_TOPICS;

import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.stream.Stream;

/**
 * The topics that a workload names itself. Consumers of {@code read}'s nth topic get what producers send to
 * {@code written}'s nth: the same topic, or one that something copies it to.
 *
 * @param existing they are used as they are, and never created or deleted
 */
public record TopicNames(List<String> written, List<String> read, boolean existing) {
    public static TopicNames of(Settings keys) {
        if (keys.has("newTopics")) {
            return new TopicNames(keys.get(NEW_TOPICS), keys.get(NEW_TOPICS), false);
        }
        List<String> written = Stream.of("existingTopics", "produceTopics")
                .flatMap(key -> keys.texts(key).stream())
                .toList();
        List<String> read = Stream.of("existingTopics", "consumeTopics")
                .flatMap(key -> keys.texts(key).stream())
                .toList();
        return new TopicNames(written, read, !written.isEmpty() || !read.isEmpty());
    }

    /** 0 when the run makes up its own names. */
    public int count() {
        return Math.max(written.size(), read.size());
    }
}
