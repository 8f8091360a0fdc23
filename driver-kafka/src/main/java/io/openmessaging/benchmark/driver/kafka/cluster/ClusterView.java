package io.openmessaging.benchmark.driver.kafka.cluster;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.jmx.FlushPolicy;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.SecretNames;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a cluster says of itself and of a run's topics, which are all alike. What it will not tell is empty, or 0.
 *
 * @param partitions of each topic
 * @param topicConfig the effective settings that bear on speed, and all that are not at their default
 * @param brokerConfigs the same for each broker, by its id
 */
public record ClusterView(
        Optional<String> id,
        Map<Integer, BrokerAddress> addresses,
        List<String> topics,
        int partitions,
        int replicas,
        Map<String, String> topicConfig,
        Map<Integer, Map<String, String>> brokerConfigs) {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterView.class);
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(4));
    private static final Pattern ALWAYS = Pattern.compile(
            "flush\\.(messages|ms|bytes)|write\\.caching|min\\.insync\\.replicas|segment\\.bytes|retention\\.(ms|bytes)|compression\\.type"
                    + "|cleanup\\.policy|max\\.message\\.bytes|message\\.timestamp\\.type|remote\\.storage\\.enable"
                    + "|num\\.(io\\.threads|network\\.threads|replica\\.fetchers)|queued\\.max\\.requests|process\\.roles|broker\\.rack"
                    + "|socket\\.(send|receive)\\.buffer\\.bytes|replica\\.fetch\\.max\\.bytes|log\\.flush\\.scheduler\\.interval\\.ms");
    /** Other settings are kept only if they cannot be secret, whatever the cluster says: numbers and flags. */
    private static final Pattern PLAIN = Pattern.compile("-?\\d{1,19}(\\.\\d+)?|true|false");

    public static ClusterView of(Admin admin, List<String> topics) {
        Deadline deadline = new Deadline(LIMIT);
        DescribeClusterResult cluster =
                admin.describeCluster(new DescribeClusterOptions().timeoutMs(deadline.millisLeft()));
        Map<Integer, BrokerAddress> brokers = new TreeMap<>();
        answer(cluster.nodes(), deadline)
                .ifPresent(nodes ->
                        nodes.forEach(node -> brokers.put(node.id(), new BrokerAddress(node.host(), node.port()))));
        List<String> first = topics.stream().limit(1).toList();
        Optional<TopicDescription> topic = admin
                .describeTopics(first, new DescribeTopicsOptions().timeoutMs(deadline.millisLeft()))
                .topicNameValues()
                .values()
                .stream()
                .findFirst()
                .flatMap(future -> answer(future, deadline));
        List<ConfigResource> resources = Stream.concat(
                        first.stream().map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name)),
                        brokers.keySet().stream()
                                .map(broker -> new ConfigResource(ConfigResource.Type.BROKER, broker.toString())))
                .toList();
        Map<String, String> topicConfig = new TreeMap<>();
        Map<Integer, Map<String, String>> brokerConfigs = new TreeMap<>();
        admin.describeConfigs(resources, new DescribeConfigsOptions().timeoutMs(deadline.millisLeft()))
                .values()
                .forEach((resource, future) -> answer(future, deadline)
                        .map(ClusterView::worthKeeping)
                        .ifPresent(config -> {
                            if (resource.type() == ConfigResource.Type.TOPIC) {
                                topicConfig.putAll(config);
                            } else {
                                brokerConfigs.put(Integer.valueOf(resource.name()), config);
                            }
                        }));
        return new ClusterView(
                answer(cluster.clusterId(), deadline),
                brokers,
                topics,
                topic.map(found -> found.partitions().size()).orElse(0),
                topic.map(found -> found.partitions().get(0).replicas().size()).orElse(0),
                topicConfig,
                brokerConfigs);
    }

    static Map<String, String> worthKeeping(Config config) {
        Map<String, String> kept = new TreeMap<>();
        for (ConfigEntry entry : config.entries()) {
            String value = entry.value();
            if (value != null
                    && !entry.isSensitive()
                    && (ALWAYS.matcher(entry.name()).matches()
                            || (!entry.isDefault()
                                    && PLAIN.matcher(value).matches()
                                    && !SecretNames.mayBeSecret(entry.name())
                                    && !entry.name().endsWith(".id")))) {
                kept.put(entry.name(), value);
            }
        }
        return kept;
    }

    private static <T> Optional<T> answer(KafkaFuture<T> future, Deadline deadline) {
        try {
            return Optional.ofNullable(deadline.await(future));
        } catch (ExecutionException e) {
            LOG.info("The cluster does not describe itself in full: {}", BenchmarkException.describe(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    public Set<Integer> brokers() {
        return addresses.keySet();
    }

    /** The longest that any broker waits between two looks at {@code flush.ms}. */
    public Optional<Long> flusherMillis() {
        return brokerConfigs.values().stream()
                .flatMap(config -> KafkaDriverFile.number(config.get(FlushPolicy.SCHEDULER)).stream())
                .max(Comparator.naturalOrder());
    }

    /** Which cluster it is. */
    public Map<String, String> identity() {
        Map<String, String> facts = new TreeMap<>();
        facts.put("kafka.cluster.id", id.orElse("unknown"));
        facts.put(Probe.BROKERS, addresses.isEmpty() ? "unknown" : String.valueOf(addresses.size()));
        facts.put("kafka.cluster.brokers", addresses.isEmpty() ? "unknown" : String.valueOf(addresses.size()));
        if (!addresses.isEmpty()) {
            facts.put(
                    "kafka.cluster.hosts",
                    addresses.values().stream()
                            .map(at -> at.host() + ":" + at.port())
                            .sorted()
                            .collect(Collectors.joining(",")));
        }
        return facts;
    }

    /** Where brokers differ in a setting, each one's value is named. */
    public Map<String, String> facts() {
        Map<String, String> facts = new TreeMap<>();

        if (replicas > 0) {
            facts.put("topic.replicationFactor", String.valueOf(replicas));
        }
        topicConfig.forEach((name, value) -> facts.put("topicConfig." + name, value));
        brokerConfigs.values().stream()
                .flatMap(config -> config.keySet().stream())
                .distinct()
                .forEach(name -> {
                    Map<Integer, String> values = new TreeMap<>();
                    brokerConfigs.forEach((broker, config) -> values.put(broker, config.getOrDefault(name, "default")));
                    facts.put(
                            "brokerConfig." + name,
                            Set.copyOf(values.values()).size() == 1
                                    ? values.values().iterator().next()
                                    : values.entrySet().stream()
                                            .map(one -> "broker-" + one.getKey() + ": " + one.getValue())
                                            .collect(Collectors.joining(", ")));
                });
        return facts;
    }
}
