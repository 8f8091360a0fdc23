package io.openmessaging.benchmark.driver.kafka.usage;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;

/**
 * What becomes of a byte that is written to a topic, on average over its partitions.
 *
 * @param crossings the followers in another zone than their leader; NaN when a replica's zone is not known
 * @param recompressed the brokers change its compression, so that they keep another amount than was sent
 * @param diskless it goes straight to an object store, whatever replicas the cluster lists
 */
record TopicLayout(
        double replicas, double crossings, boolean recompressed, boolean tiered, boolean compacted, boolean diskless) {
    private static final String CODEC = "compression.type";

    static Map<String, TopicLayout> ask(
            Admin admin, KafkaDriverFile file, Collection<String> topics, Racks racks, Deadline deadline)
            throws InterruptedException, ExecutionException {
        Map<ConfigResource, KafkaFuture<Config>> configs = admin.describeConfigs(
                        topics.stream().map(TopicLayout::resource).toList(),
                        new DescribeConfigsOptions().timeoutMs(deadline.millisLeft()))
                .values();
        Map<String, TopicDescription> described = deadline.await(
                admin.describeTopics(topics, new DescribeTopicsOptions().timeoutMs(deadline.millisLeft()))
                        .allTopicNames());
        String codec = file.merged(KafkaDriverFile.PRODUCER).getOrDefault(CODEC, "none");
        Map<String, TopicLayout> layouts = new HashMap<>();
        for (Map.Entry<ConfigResource, KafkaFuture<Config>> answer : configs.entrySet()) {
            Map<String, String> config;
            try {
                config = KafkaClients.values(deadline.await(answer.getValue()));
            } catch (ExecutionException e) {
                if (!KafkaClients.isRefusal(e)) {
                    throw e;
                }
                config = file.topicConfig();
            }
            TopicDescription topic =
                    Objects.requireNonNull(described.get(answer.getKey().name()));
            layouts.put(topic.name(), of(topic.partitions(), config, codec, racks));
        }
        return layouts;
    }

    static TopicLayout of(
            List<TopicPartitionInfo> partitions, Map<String, String> config, String producersCodec, Racks racks) {
        String codec = config.getOrDefault(CODEC, "producer").replace("uncompressed", "none");
        boolean diskless = Boolean.parseBoolean(config.get("diskless.enable"));
        return new TopicLayout(
                partitions.stream()
                        .mapToInt(partition -> partition.replicas().size())
                        .average()
                        .orElse(Double.NaN),
                partitions.stream()
                        .mapToDouble(partition -> crossings(partition, racks))
                        .average()
                        .orElse(Double.NaN),
                !codec.equals("producer") && !codec.equals(producersCodec),
                diskless
                        || Boolean.parseBoolean(config.get("remote.storage.enable"))
                        || Boolean.parseBoolean(config.get("confluent.tier.enable")),
                config.getOrDefault("cleanup.policy", "").contains("compact"),
                diskless);
    }

    private static double crossings(TopicPartitionInfo partition, Racks racks) {
        Node leader = partition.leader();
        if (leader == null
                || partition.replicas().stream()
                        .anyMatch(replica -> racks.of(replica.id()).isEmpty())) {
            return Double.NaN;
        }
        return (double) partition.replicas().stream()
                .filter(replica -> !racks.of(replica.id()).equals(racks.of(leader.id())))
                .count();
    }

    private static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }
}
