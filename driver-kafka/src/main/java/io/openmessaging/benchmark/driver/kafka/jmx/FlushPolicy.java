package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** When a topic's replicas are forced to disk: after so many messages, after so many milliseconds, or {@link #NEVER}. */
public record FlushPolicy(long messages, long millis) {
    public static final long NEVER = Long.MAX_VALUE;
    public static final String SCHEDULER = "log.flush.scheduler.interval.ms";

    private static final String MESSAGES = "flush.messages";
    private static final String MILLIS = "flush.ms";

    public static FlushPolicy of(Map<String, String> topicConfig) {
        return new FlushPolicy(
                KafkaDriverFile.number(topicConfig.get(MESSAGES)).orElse(NEVER),
                KafkaDriverFile.number(topicConfig.get(MILLIS)).orElse(NEVER));
    }

    boolean flushes() {
        return messages != NEVER || millis != NEVER;
    }

    /** Only the brokers' background task acts on {@code flush.ms}; a flush after each append leaves it nothing to do. */
    public boolean needsScheduler() {
        return millis != NEVER && messages > 1;
    }

    /** Often enough that a flush comes at most a tenth late. */
    public long schedulerMillis() {
        return Math.max(1, millis / 10);
    }

    boolean isLaxerThan(FlushPolicy other) {
        return messages > other.messages || (other.needsScheduler() && millis > other.millis);
    }

    /** What is wrong with {@code flush.ms} on brokers whose task runs this often, and the fix. */
    public Optional<String> schedulerProblem(Optional<Long> flusherMillis) {
        if (!needsScheduler()
                || flusherMillis.filter(period -> period <= Math.max(1, millis)).isPresent()) {
            return Optional.empty();
        }
        String found = flusherMillis
                .map(period -> period == NEVER
                        ? " does nothing, because the brokers' " + SCHEDULER + " is at its default, never"
                        : " acts only every " + period + " ms, which is the brokers' " + SCHEDULER)
                .orElse(" does nothing unless the brokers set " + SCHEDULER + ", and they do not tell whether they do");
        return Optional.of(MILLIS + "=" + millis + found + "; set that to " + schedulerMillis()
                + " on every broker, with log.flush.interval.ms=" + NEVER
                + " so that other topics do not inherit it, and restart them");
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        if (messages != NEVER) {
            parts.add(MESSAGES + "=" + messages);
        }
        if (millis != NEVER) {
            parts.add(MILLIS + "=" + millis);
        }
        return parts.isEmpty() ? "no flushing" : String.join(" and ", parts);
    }
}
