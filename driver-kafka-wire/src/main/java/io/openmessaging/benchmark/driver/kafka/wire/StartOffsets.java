package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Where a consumer starts in a topic, and goes on when its offset is gone; and whether it starts paused. */
record StartOffsets(TopicAdmin topics, String topic, boolean latest, boolean paused) {
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(30));

    /** By partition. Blocks. */
    Map<Integer, Long> of(List<Integer> partitions) {
        List<TopicPartition> wanted = partitions.stream()
                .map(partition -> new TopicPartition(topic, partition))
                .toList();
        Map<Integer, Long> offsets = new TreeMap<>();
        try {
            topics.offsets(wanted, latest ? OffsetSpec.latest() : OffsetSpec.earliest(), new Deadline(LIMIT))
                    .forEach((partition, offset) -> offsets.put(partition.partition(), offset));
            return offsets;
        } catch (ExecutionException | InterruptedException e) {
            throw BenchmarkException.because("Cannot find the offsets of " + topic, e);
        }
    }
}
