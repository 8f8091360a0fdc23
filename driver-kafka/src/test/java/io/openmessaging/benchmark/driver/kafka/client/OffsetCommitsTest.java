package io.openmessaging.benchmark.driver.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.openmessaging.benchmark.driver.kafka.RecordedMetrics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetCommitCallback;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffsetCommitsTest {
    private final Deque<OffsetCommitCallback> inFlight = new ArrayDeque<>();
    private final ClientEvents events = new ClientEvents();
    private long millis;

    private OffsetCommits commits(Map<String, String> properties) {
        MockConsumer<String, byte[]> consumer = new MockConsumer<>("earliest") {
            @Override
            public synchronized void commitAsync(OffsetCommitCallback callback) {
                inFlight.add(callback);
            }
        };
        return new OffsetCommits(consumer, properties, events, () -> millis * 1_000_000);
    }

    private RecordedMetrics reported() {
        RecordedMetrics metrics = new RecordedMetrics();
        events.drainTo(metrics);
        return metrics;
    }

    @ParameterizedTest
    @CsvSource({
        "linger.ms, 0, 20",
        "offsetCommitLingerMs, 5000, 4",
        "offsetCommitLingerMs, -1, 20000",
        "enable.auto.commit, true,"
    })
    void twentySecondsOfPollsCommitAsOftenAsAsked(String property, String value, Long expected) {
        OffsetCommits commits = commits(Map.of(property, value));
        for (millis = 1; millis <= 20_000; millis++) {
            commits.afterPoll(true);
            Optional.ofNullable(inFlight.poll()).ifPresent(callback -> callback.onComplete(Map.of(), null));
        }
        assertThat(reported().counts.get("consume.commits")).isEqualTo(expected);
    }

    @Test
    void oneCommitIsInFlightAndAFailedOneIsCountedAndTriedAgain() {
        OffsetCommits commits = commits(Map.of("offsetCommitLingerMs", "0"));
        commits.afterPoll(false);
        assertThat(inFlight).isEmpty();
        commits.afterPoll(true);
        inFlight.remove().onComplete(Map.of(), new KafkaException("refused"));
        commits.afterPoll(false);
        assertThat(inFlight).hasSize(1);
        commits.afterPoll(true);

        assertThat(inFlight).hasSize(1);
        assertThat(reported().errors).containsExactly(entry("commit: KafkaException: refused", 1L));
        assertThat(reported().errors).isEmpty();
    }
}
