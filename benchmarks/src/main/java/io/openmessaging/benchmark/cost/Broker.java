package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** The one broker that serves every tool, and counts what they write. */
final class Broker implements AutoCloseable {
    /** A topic that is only written keeps little, so that a fast tool fills neither memory nor disk. */
    static final Map<String, String> SHORT_RETENTION = Map.of("retention.bytes", "134217728");

    private static final String CONFIG = """
            socket.send.buffer.bytes=-1
            socket.receive.buffer.bytes=-1
            log.segment.bytes=67108864
            log.retention.check.interval.ms=500
            log.initial.task.delay.ms=0
            log.segment.delete.delay.ms=0
            """;

    private final Service service;
    private final Admin admin;

    Broker(Path data, Path logs) {
        service = new EmbeddedKafkaProvider()
                .start(new Settings(Map.of("logDirs", List.of(data.toString()), "brokerConfig", CONFIG)), logs);
        admin = Admin.create(Map.of("bootstrap.servers", service.address()));
    }

    String address() {
        return service.address();
    }

    void create(String topic, Map<String, String> config) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, CostLoad.PARTITIONS, (short) 1).configs(config)))
                .all()
                .get();
    }

    /** Adds the sum of all end offsets, by the broker's own count. */
    void countInto(Trace written) throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        for (String topic : admin.listTopics().names().get()) {
            IntStream.range(0, CostLoad.PARTITIONS)
                    .forEach(partition -> ends.put(new TopicPartition(topic, partition), OffsetSpec.latest()));
        }
        long sum = admin.listOffsets(ends).all().get().values().stream()
                .mapToLong(end -> end.offset())
                .sum();
        written.add(System.currentTimeMillis(), sum);
    }

    void deleteTopicsBut(Set<String> kept) throws ExecutionException, InterruptedException {
        Set<String> topics = new HashSet<>(admin.listTopics().names().get());
        topics.removeAll(kept);
        admin.deleteTopics(topics).all().get();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        service.close();
    }
}
