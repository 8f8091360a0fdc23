package io.openmessaging.benchmark.driver.kafka.client;

import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's lag, worked out on its polling thread and read on any. The client knows only the end offsets of its last
 * fetch, so a lag of zero is given only while fetches are being answered: a stale zero would make late look like lost.
 */
public final class ConsumerLag {
    private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private record Reading(long messages, long confirmedAt) {}

    private final Consumer<?, ?> consumer;
    private final long freshNanos;
    private final LongSupplier clock;
    private final @Nullable Metric answeredFetches;

    private volatile @Nullable Reading reading;
    private long refreshedAt;
    private double fetchesSeen;

    public ConsumerLag(Consumer<?, ?> consumer, Map<?, ?> properties, LongSupplier nanoClock) {
        this.consumer = consumer;
        this.clock = nanoClock;
        String fetchWait = Objects.toString(properties.get("fetch.max.wait.ms"), "");
        freshNanos = TimeUnit.MILLISECONDS.toNanos(
                1_000 + (fetchWait.matches("\\d{1,10}") ? Long.parseLong(fetchWait) : 500));
        answeredFetches = consumer.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("fetch-total"))
                .findAny()
                .orElse(null);
        refreshedAt = nanoClock.getAsLong();
    }

    public OptionalLong get() {
        Reading last = reading;
        return last == null || (last.messages() == 0 && clock.getAsLong() - last.confirmedAt() > freshNanos)
                ? OptionalLong.empty()
                : OptionalLong.of(last.messages());
    }

    /** Makes the lag unknown until another fetch is answered. */
    public void forget() {
        reading = null;
        fetchesSeen = fetches();
    }

    public void refresh(Set<TopicPartition> partitions) {
        long now = clock.getAsLong();
        if (now - refreshedAt < REFRESH_NANOS) {
            return;
        }
        refreshedAt = now;
        double fetches = fetches();
        boolean confirmed = fetches > fetchesSeen || partitions.isEmpty();
        fetchesSeen = fetches;
        Reading last = reading;
        if (confirmed || last != null) {
            long confirmedAt = confirmed || last == null ? now : last.confirmedAt();
            OptionalLong total = total(partitions);
            reading = total.isPresent() ? new Reading(total.getAsLong(), confirmedAt) : null;
        }
    }

    private OptionalLong total(Set<TopicPartition> partitions) {
        long total = 0;
        for (TopicPartition partition : partitions) {
            OptionalLong lag = consumer.currentLag(partition);
            if (lag.isEmpty()) {
                return lag;
            }
            total += Math.max(0, lag.getAsLong());
        }
        return OptionalLong.of(total);
    }

    private double fetches() {
        return answeredFetches != null && answeredFetches.metricValue() instanceof Number count
                ? count.doubleValue()
                : 0;
    }
}
