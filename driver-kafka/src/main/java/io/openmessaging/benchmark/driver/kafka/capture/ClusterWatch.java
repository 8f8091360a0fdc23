package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.client.Transactions;
import io.openmessaging.benchmark.driver.kafka.cluster.ConnectionCheck;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.capture.Imitation;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;

/** A watch of a Kafka cluster: end offsets while it lasts, and then a sample, the settings and the groups. */
public final class ClusterWatch implements TrafficWatch {
    static final String CODEC = "compression.type";

    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(10));

    private final Admin admin;
    private final BrokerCalls calls;
    private final EndOffsets offsets;
    private final GroupCensus groups;
    private final Map<String, WatchedTopic> topics = new HashMap<>();
    private Map<String, BatchTally> tallies = Map.of();

    private ClusterWatch(Admin admin, BrokerCalls calls, Predicate<String> wanted) throws InterruptedException {
        this.admin = admin;
        this.calls = calls;
        try {
            offsets = new EndOffsets(calls, admin.describeCluster().nodes().get(), wanted);
        } catch (ExecutionException e) {
            throw BenchmarkException.because("The cluster does not list its brokers", e);
        }
        groups = new GroupCensus(admin);
    }

    public static TrafficWatch open(KafkaDriverFile file, Predicate<String> wanted) throws InterruptedException {
        Map<String, String> properties = file.adminProperties();
        ConnectionCheck connection = new ConnectionCheck(properties, check -> {
            if (check.verdict() == Check.Verdict.FAIL) {
                throw new BenchmarkException(check.detail());
            }
        });
        connection.knock("name a running cluster with --bootstrap-servers");
        Admin admin = KafkaClients.admin(properties, LIMIT);
        BrokerCalls calls = null;
        try {
            connection.describe(admin);
            calls = new BrokerCalls(properties);
            return new ClusterWatch(admin, calls, wanted);
        } catch (InterruptedException | RuntimeException e) {
            if (calls != null) {
                calls.close();
            }
            KafkaClients.close(admin);
            throw e;
        }
    }

    @Override
    public Map<String, Long> positions() throws InterruptedException {
        return offsets.read();
    }

    @Override
    public List<SeenTopic> describe(Consumer<String> gaps) throws InterruptedException {
        List<WatchedTopic> active = offsets.finish(gaps);
        active.forEach(topic -> topics.put(topic.name, topic));
        Map<String, Map<String, Integer>> readers = groups.finish(gaps);
        tallies = new BatchSampler(calls, offsets, BatchSampler.BUDGET_BYTES).sample(active, gaps);
        Map<String, Map<String, String>> settings = PortableSettings.read(admin, active, gaps);
        return active.stream()
                .map(topic -> seen(
                        topic, settings.getOrDefault(topic.name, Map.of()), readers.getOrDefault(topic.name, Map.of())))
                .toList();
    }

    private SeenTopic seen(WatchedTopic topic, Map<String, String> portable, Map<String, Integer> readers) {
        BatchTally tally = tally(topic.name);
        Map<String, String> settings = new TreeMap<>(portable);
        if (tally.messages.messages() == 0) {
            // It is replayed without keys, which a compacted topic refuses.
            settings.remove("cleanup.policy");
        }
        Settings driver = Settings.EMPTY.with(KafkaDriverFile.REPLICATION_FACTOR, topic.replicas);
        if (!settings.isEmpty()) {
            driver = driver.with(KafkaDriverFile.TOPIC, settings);
        }
        if (tally.messages.messages() > 0) {
            driver = driver.with(KafkaDriverFile.PRODUCER, Map.of(CODEC, tally.codec().name));
        }
        if (tally.isTransactional()) {
            // Keeps it apart from topics without transactions. The imitation gives the size.
            driver = driver.with(Transactions.SIZE, 1);
        }
        return new SeenTopic(
                topic.name,
                topic.partitions(),
                tally.messagesPerOffset(),
                topic.busiestShare(),
                tally.messages,
                driver,
                readers);
    }

    @Override
    public Imitation imitate(List<SeenTopic> alike, double[] rates) {
        Map<WatchedTopic, BatchTally> sampled = alike.stream()
                .filter(topic -> topic.sample().messages() > 0)
                .collect(Collectors.toMap(this::watched, topic -> tally(topic.name())));
        return new ProducerImitation(alike.get(0), watched(alike.get(0)), sampled).at(rates);
    }

    /** The highest, since it tells how many brokers a replay needs. */
    @Override
    public Settings sharedKeys() {
        return Settings.EMPTY.with(
                KafkaDriverFile.REPLICATION_FACTOR,
                topics.values().stream().mapToInt(topic -> topic.replicas).max().orElse(1));
    }

    private WatchedTopic watched(SeenTopic topic) {
        return Objects.requireNonNull(topics.get(topic.name()));
    }

    private BatchTally tally(String topic) {
        return Objects.requireNonNull(tallies.get(topic));
    }

    @Override
    public void close() {
        calls.close();
        KafkaClients.close(admin);
    }
}
