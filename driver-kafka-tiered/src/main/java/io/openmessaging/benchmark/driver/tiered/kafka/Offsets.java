package io.openmessaging.benchmark.driver.tiered.kafka;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** One offset for each partition of a run. */
record Offsets(Map<TopicPartition, Long> byPartition) {
    long of(TopicPartition partition) {
        return byPartition.getOrDefault(partition, 0L);
    }

    long sum() {
        return byPartition.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The messages from these offsets up to the goal's. A partition that is past its goal makes up for no other. */
    long shortOf(Offsets goal) {
        return goal.byPartition.keySet().stream()
                .mapToLong(partition -> Math.max(0, goal.of(partition) - of(partition)))
                .sum();
    }

    Map<String, Map<Integer, Long>> byTopic() {
        return byPartition.keySet().stream()
                .collect(Collectors.groupingBy(
                        TopicPartition::topic, Collectors.toMap(TopicPartition::partition, this::of)));
    }
}
