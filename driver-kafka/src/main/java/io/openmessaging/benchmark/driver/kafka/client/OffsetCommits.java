package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/** Commits one consumer's positions without flooding the group coordinator. Used only on its polling thread. */
public final class OffsetCommits {
    public static final String LINGER = "offsetCommitLingerMs";
    private static final Metric COMMITS = Metric.of("consume.commits", "commits", Better.NEITHER, "offset commits");
    private static final Duration FINAL_COMMIT_LIMIT = Duration.ofSeconds(2);

    private final Consumer<?, ?> consumer;
    private final ClientEvents events;
    private final boolean manual;
    /** From the end of one commit to the start of the next. Negative commits after every poll that brought records. */
    private final long lingerNanos;

    private final LongSupplier clock;

    private long lastEndedAt;
    private boolean inFlight;
    private boolean advanced;

    public OffsetCommits(Consumer<?, ?> consumer, Map<?, ?> properties, ClientEvents events, LongSupplier nanoClock) {
        this.consumer = consumer;
        this.events = events;
        this.clock = nanoClock;
        manual = !Boolean.parseBoolean(
                String.valueOf(properties.get("enable.auto.commit")).strip());
        lingerNanos = TimeUnit.MILLISECONDS.toNanos(lingerMillis(properties));
        lastEndedAt = nanoClock.getAsLong();
        if (manual) {
            // Otherwise no count is reported: Kafka's automatic commits go unseen, and zero would be wrong.
            events.count(COMMITS, 0);
        }
    }

    static long lingerMillis(Map<?, ?> properties) {
        try {
            return Long.parseLong(
                    Objects.toString(properties.get(LINGER), "1000").strip());
        } catch (NumberFormatException e) {
            throw new BenchmarkException(LINGER + " must be a whole number of milliseconds, such as 5000", e);
        }
    }

    /** Call once all that the poll returned has been delivered, since what is committed is the position. */
    public void afterPoll(boolean broughtRecords) {
        advanced |= broughtRecords;
        if (manual && advanced && (lingerNanos < 0 || (!inFlight && clock.getAsLong() - lastEndedAt >= lingerNanos))) {
            advanced = false;
            inFlight = true;
            try {
                consumer.commitAsync((offsets, failure) -> ended(failure));
            } catch (KafkaException e) {
                ended(e);
            }
        }
    }

    /**
     * Commits before partitions go to another member, even if nothing was read: under {@code auto.offset.reset=latest}
     * that member would otherwise skip what arrives in between.
     */
    public void beforeHandOver() {
        while (manual) {
            try {
                consumer.commitSync(FINAL_COMMIT_LIMIT);
                events.count(COMMITS, 1);
                return;
            } catch (WakeupException e) {
                // Meant for a poll: the polling loop will see the flag that came with it. Commit again.
            } catch (KafkaException e) {
                events.failed("commit", e);
                return;
            }
        }
    }

    private void ended(@Nullable Exception failure) {
        inFlight = false;
        lastEndedAt = clock.getAsLong();
        if (failure == null) {
            events.count(COMMITS, 1);
        } else {
            advanced = true;
            events.failed("commit", failure);
        }
    }
}
