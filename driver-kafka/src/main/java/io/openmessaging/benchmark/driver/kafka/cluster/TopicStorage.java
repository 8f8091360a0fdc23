package io.openmessaging.benchmark.driver.kafka.cluster;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.KafkaValidation;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out whether a run's messages are compressed, by the producer or the topic, and whether they are compacted. */
public final class TopicStorage {
    private static final Logger LOG = LoggerFactory.getLogger(TopicStorage.class);
    private static final long DEFAULT_BATCH_BYTES = 16_384;

    private TopicStorage() {}

    public static Storage of(KafkaDriverFile file, Map<String, String> topicConfig) {
        boolean compressed = KafkaValidation.compresses(file)
                || !List.of("producer", "uncompressed")
                        .contains(topicConfig.getOrDefault("compression.type", "producer"));
        long batchBytes = Math.max(1, file.producerNumber("batch.size").orElse(DEFAULT_BATCH_BYTES));
        return new Storage(
                compressed ? (int) batchBytes : 0,
                topicConfig.getOrDefault("cleanup.policy", "").contains("compact"));
    }

    /** Asks the brokers, since a topic may be older than the run or have their defaults. The file answers if they will not. */
    public static Map<String, Storage> ask(Admin admin, KafkaDriverFile file, List<String> topics, Duration limit)
            throws InterruptedException {
        Deadline deadline = new Deadline(limit);
        Map<String, Storage> found = new HashMap<>();
        List<String> waiting = topics;
        do {
            Map<ConfigResource, KafkaFuture<Config>> answers = admin.describeConfigs(
                            waiting.stream()
                                    .map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic))
                                    .toList(),
                            new DescribeConfigsOptions().timeoutMs(deadline.millisLeft()))
                    .values();
            for (Map.Entry<ConfigResource, KafkaFuture<Config>> answer : answers.entrySet()) {
                String topic = answer.getKey().name();
                try {
                    found.put(topic, of(file, KafkaClients.values(deadline.await(answer.getValue()))));
                } catch (ExecutionException e) {
                    // A broker may not have heard of a new topic yet.
                    if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                        LOG.debug("The settings of {} are unknown: {}", topic, BenchmarkException.describe(e));
                        found.put(topic, of(file, file.topicConfig()));
                    }
                }
            }
            waiting =
                    waiting.stream().filter(topic -> !found.containsKey(topic)).toList();
        } while (!waiting.isEmpty() && deadline.pauseForRetry());
        waiting.forEach(topic -> found.put(topic, of(file, file.topicConfig())));
        return found;
    }
}
