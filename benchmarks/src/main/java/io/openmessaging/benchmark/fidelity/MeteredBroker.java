package io.openmessaging.benchmark.fidelity;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** An embedded broker, with its own account of what each topic holds. */
final class MeteredBroker implements AutoCloseable {
    private final Service service;
    private final Admin admin;

    /** End offsets and log sizes at one moment. */
    record Level(long nanos, Map<TopicPartition, Long> offsets, Map<TopicPartition, Long> diskBytes) {}

    /** What a topic gained, a second. */
    record Growth(double messages, double payloadBytes, double diskBytes) {}

    MeteredBroker(Path logs) throws IOException {
        service = new EmbeddedKafkaProvider().start(Settings.EMPTY, Files.createDirectories(logs));
        admin = Admin.create(Map.of("bootstrap.servers", address()));
    }

    String address() {
        return service.address();
    }

    void create(List<NewTopic> topics) throws ExecutionException, InterruptedException {
        for (int from = 0; from < topics.size(); from += 500) {
            admin.createTopics(topics.subList(from, Math.min(topics.size(), from + 500)))
                    .all()
                    .get();
        }
    }

    Level level() throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> disk = new HashMap<>();
        List<Integer> brokers = admin.describeCluster().nodes().get().stream()
                .map(org.apache.kafka.common.Node::id)
                .toList();
        admin.describeLogDirs(brokers).allDescriptions().get().values().stream()
                .flatMap(folders -> folders.values().stream())
                .forEach(folder -> folder.replicaInfos().forEach((partition, log) -> disk.put(partition, log.size())));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        admin.listOffsets(disk.keySet().stream().collect(Collectors.toMap(one -> one, one -> OffsetSpec.latest())))
                .all()
                .get()
                .forEach((partition, end) -> offsets.put(partition, end.offset()));
        return new Level(System.nanoTime(), offsets, disk);
    }

    /** All that a client could change: topics with internal ones, their settings and writers, and groups. */
    String state() throws ExecutionException, InterruptedException {
        Set<String> topics = admin.listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get();
        Map<String, Object> state = new TreeMap<>();
        admin.describeConfigs(topics.stream()
                        .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                        .toList())
                .all()
                .get()
                .forEach((topic, config) -> state.put(topic.name(), new TreeMap<>(KafkaClients.values(config))));
        Set<TopicPartition> partitions = level().offsets.keySet();
        state.put(
                "partitions",
                new TreeSet<>(partitions.stream().map(TopicPartition::toString).toList()));
        state.put(
                "producers",
                admin.describeProducers(partitions).all().get().values().stream()
                        .flatMap(partition -> partition.activeProducers().stream())
                        .map(producer -> producer.producerId())
                        .collect(Collectors.toCollection(TreeSet::new)));
        state.put("groups", admin.listGroups().all().get());
        return state.toString();
    }

    /** Of the topic that has so many partitions. Reads its messages back with Kafka's consumer. */
    Growth growth(int partitions, Level from, Level to, double seconds) {
        List<TopicPartition> its = to.offsets.keySet().stream()
                .filter(partition -> !partition.topic().startsWith("__"))
                .collect(Collectors.groupingBy(TopicPartition::topic))
                .values()
                .stream()
                .filter(topic -> topic.size() == partitions)
                .findAny()
                .orElseThrow();
        long messages = 0;
        long bytes = 0;
        long disk = 0;
        try (var consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", address(), "fetch.max.wait.ms", 10),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
            for (TopicPartition partition : its) {
                long end = to.offsets.getOrDefault(partition, 0L);
                disk += to.diskBytes.getOrDefault(partition, 0L) - from.diskBytes.getOrDefault(partition, 0L);
                consumer.assign(List.of(partition));
                consumer.seek(partition, from.offsets.getOrDefault(partition, 0L));
                while (consumer.position(partition) < end) {
                    for (var record : consumer.poll(Duration.ofSeconds(1))) {
                        messages += record.offset() < end ? 1 : 0;
                        bytes += record.offset() < end ? record.serializedValueSize() : 0;
                    }
                }
            }
        }
        return new Growth((double) messages / seconds, (double) bytes / seconds, (double) disk / seconds);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        service.close();
    }
}
