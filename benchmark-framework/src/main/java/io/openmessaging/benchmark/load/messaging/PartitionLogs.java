package io.openmessaging.benchmark.load.messaging;

import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.ProducerSlot;
import io.openmessaging.benchmark.metrics.PartitionActivity;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** A worker's partition logs: one for the producers of each topic, and one for the consumers of each subscription. */
final class PartitionLogs {
    private final Map<Integer, String> topicOfProducer = new ConcurrentHashMap<>();
    private final Map<List<Object>, PartitionLog> logs = new ConcurrentHashMap<>();

    void expect(List<ProducerSlot> producers) {
        producers.forEach(slot -> topicOfProducer.put(slot.id(), slot.topic()));
    }

    PartitionLog ofProducer(int id) {
        return of(Objects.requireNonNull(topicOfProducer.get(id)), PartitionActivity.WRITES);
    }

    PartitionLog ofConsumer(ConsumerSlot slot) {
        return of(slot.subscription().topic(), slot.subscriptionIndex());
    }

    private PartitionLog of(String topic, int subscription) {
        return logs.computeIfAbsent(List.of(topic, subscription), unused -> new PartitionLog(topic, subscription));
    }

    List<PartitionActivity> cut() {
        return logs.values().stream().flatMap(log -> log.cut().stream()).toList();
    }
}
