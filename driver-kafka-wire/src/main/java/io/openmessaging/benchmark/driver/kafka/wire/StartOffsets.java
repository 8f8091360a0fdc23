package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Where a consumer starts in a topic, and goes on when its offset is gone; and whether it starts paused. */
record StartOffsets(Admin admin, String topic, boolean latest, boolean paused) {
    /** By partition. Blocks for at most the admin client's timeout. */
    Map<Integer, Long> of(List<Integer> partitions) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        partitions.forEach(partition ->
                wanted.put(new TopicPartition(topic, partition), latest ? OffsetSpec.latest() : OffsetSpec.earliest()));
        Map<Integer, Long> offsets = new TreeMap<>();
        try {
            admin.listOffsets(wanted)
                    .all()
                    .get()
                    .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
            return offsets;
        } catch (ExecutionException e) {
            throw new BenchmarkException(
                    "Cannot find the offsets of " + topic + ": " + BenchmarkException.describe(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchmarkException("Interrupted while finding the offsets of " + topic, e);
        }
    }
}
