package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.bounded.ClientBatch;
import io.openmessaging.benchmark.driver.kafka.client.ClientMetrics;
import io.openmessaging.benchmark.driver.kafka.client.ClientProbe;
import io.openmessaging.benchmark.driver.kafka.client.ConsumerEvents;
import io.openmessaging.benchmark.driver.kafka.client.GroupReadiness;
import io.openmessaging.benchmark.driver.kafka.client.HeapCheck;
import io.openmessaging.benchmark.driver.kafka.client.ShareGroups;
import io.openmessaging.benchmark.driver.kafka.client.TransactionCounts;
import io.openmessaging.benchmark.driver.kafka.client.TransactionalProducer;
import io.openmessaging.benchmark.driver.kafka.client.Transactions;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.driver.kafka.cluster.TopicStorage;
import io.openmessaging.benchmark.driver.kafka.jmx.BrokerProbe;
import io.openmessaging.benchmark.spi.AwaitsReadiness;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.bookkeeper.stats.StatsLogger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** Benchmarks Apache Kafka, and whatever speaks its protocol, with Kafka's own Java clients. */
public class KafkaBenchmarkDriver
        implements BenchmarkDriver,
                Configurable,
                DescribesStorage,
                Preflight,
                Embeddable,
                AwaitsReadiness,
                CleansUp,
                NamedTopics,
                Observed {

    private static final Duration STEP_LIMIT = Timeouts.scaled(Duration.ofSeconds(30));
    private static final Duration DESCRIBE_LIMIT = Timeouts.scaled(Duration.ofSeconds(8));
    private static final Duration DELETE_LIMIT = Timeouts.scaled(Duration.ofSeconds(8));

    private record Cluster(
            KafkaDriverFile file, Admin admin, TopicAdmin topics, GroupReadiness groups, ShareGroups shares) {}

    private final ConsumerEvents events = new ConsumerEvents();
    private final ClientMetrics clientMetrics = new ClientMetrics();
    private final TransactionCounts transactionCounts = new TransactionCounts();
    private final ExecutorService setUp = Background.pool("kafka-set-up");
    private volatile @Nullable Cluster cluster;
    private volatile @Nullable Start consumersStart;

    @Override
    public List<Key> keys() {
        return KafkaDriverFile.KEYS;
    }

    @Override
    public List<Problem> validate(Settings file, Demand demand) {
        return KafkaValidation.validate(file, demand);
    }

    @Override
    public Settings withBootstrapServers(Settings file, String servers) {
        return KafkaDriverFile.withBootstrapServers(file, servers);
    }

    @Override
    public Storage storage(Settings settings) {
        KafkaDriverFile file = new KafkaDriverFile(settings);
        return TopicStorage.of(file, file.topicConfig());
    }

    @Override
    public Map<String, Storage> storage(List<String> topics) throws InterruptedException {
        return TopicStorage.ask(admin(), cluster().file(), topics, DESCRIBE_LIMIT);
    }

    @Override
    public List<Check> preflight(Settings file, Demand demand) {
        List<Check> checks = new ArrayList<>(KafkaPreflight.run(file, demand));
        if (demand.producers() > 0 || demand.consumers() > 0) {
            checks.add(HeapCheck.of(
                    new KafkaDriverFile(file), demand, Runtime.getRuntime().maxMemory()));
        }
        return checks;
    }

    @Override
    public Settings embed(Settings file, Demand demand, Services services) {
        return KafkaEmbedding.embed(file, demand, services);
    }

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) throws IOException {
        initialize(Settings.read(configurationFile));
    }

    /** For a driver that wraps this one, and changes the file first. */
    public void initialize(Settings settings) {
        KafkaDriverFile file = new KafkaDriverFile(settings);
        Admin admin = KafkaClients.admin(file.adminProperties(), STEP_LIMIT);
        TopicAdmin topics = new TopicAdmin(admin, file);
        cluster = new Cluster(
                file, admin, topics, new GroupReadiness(admin, topics), new ShareGroups(admin, topics, file));
    }

    /** The driver's own admin client, for the probes of a driver that wraps this one. Do not close it. */
    public Admin admin() {
        return cluster().admin();
    }

    @Override
    public String getTopicNamePrefix() {
        Cluster open = cluster;
        return open == null ? KafkaDriverFile.DEFAULT_TOPIC_PREFIX : open.file().topicPrefix();
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return createTopics(List.of(new TopicInfo(topic, partitions)));
    }

    @Override
    public CompletableFuture<Void> createTopics(List<TopicInfo> topics) {
        return inBackground(() -> {
            cluster().topics().create(topics, STEP_LIMIT);
            return null;
        });
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return createProducers(List.of(new ProducerInfo(0, topic))).thenApply(producers -> producers.get(0));
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        return createAll(producers, wanted -> {
            Map<String, String> properties =
                    ClientMetrics.withShortWindow(cluster().file().producerProperties());
            Optional<Transactions> transactions =
                    Transactions.of(cluster().file().settings());
            if (transactions.isPresent()) {
                Producer<String, byte[]> client = KafkaClients.producer(properties);
                clientMetrics.watch(client.metrics());
                return TransactionalProducer.open(client, wanted.topic(), transactions.get(), transactionCounts);
            }
            KafkaBenchmarkProducer producer = KafkaBenchmarkProducer.open(properties, wanted.topic());
            clientMetrics.watch(producer.metrics());
            return producer;
        });
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscriptionName, ConsumerCallback callback) {
        return createConsumers(List.of(new ConsumerInfo(0, topic, subscriptionName, callback)))
                .thenApply(consumers -> consumers.get(0));
    }

    @Override
    public CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        return createAll(consumers, wanted -> {
            String group = wanted.subscriptionName();
            Map<String, String> properties =
                    new HashMap<>(ClientMetrics.withShortWindow(cluster().file().consumerProperties(group)));
            Start start = consumersStart;
            if (start != null) {
                properties.put(KafkaDriverFile.OFFSET_RESET, start == Start.NEWEST ? "latest" : "earliest");
            }
            if (cluster().file().usesShareGroups()) {
                return cluster().shares().join(wanted, properties, events, start == Start.OLDEST_PAUSED, STEP_LIMIT);
            }
            KafkaBenchmarkConsumer consumer = KafkaBenchmarkConsumer.open(
                    properties, wanted.topic(), wanted.consumerCallback(), events, start == Start.OLDEST_PAUSED);
            cluster().groups().add(group, consumer);
            clientMetrics.watch(consumer.metrics());
            return consumer;
        });
    }

    @Override
    public Set<String> existing(List<String> topics) throws InterruptedException {
        return cluster().topics().existing(topics, STEP_LIMIT);
    }

    @Override
    public void startConsumersAt(Start start) {
        consumersStart = start;
    }

    @Override
    public void awaitTopics(List<String> topics, Duration limit) throws InterruptedException {
        cluster().topics().awaitLeaders(topics, limit);
    }

    @Override
    public void awaitConsumers(List<Subscription> subscriptions, Duration limit) throws InterruptedException {
        if (cluster().file().usesShareGroups()) {
            cluster().shares().await(subscriptions, limit);
        } else {
            cluster().groups().await(subscriptions, limit);
        }
    }

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        return probes(topics, lead, List.of());
    }

    /** For a driver that wraps this one, and wants more from the brokers' JMX ports. */
    public List<Probe> probes(List<String> topics, boolean lead, List<BrokerMetric> extra) {
        ClientProbe clients = new ClientProbe(events, clientMetrics, transactionCounts);
        if (!lead) {
            return List.of(clients);
        }
        clients.describeCluster(admin());
        return List.of(clients, new BrokerProbe(cluster().file(), () -> ClusterView.of(admin(), topics), extra));
    }

    @Override
    public void delete(List<String> topics, List<String> subscriptions) throws InterruptedException {
        try {
            cluster().topics().delete(topics, subscriptions, DELETE_LIMIT);
        } finally {
            if (cluster().file().usesShareGroups()) {
                cluster().shares().deleteSettings(subscriptions, DELETE_LIMIT);
            }
        }
    }

    @Override
    public void close() {
        setUp.shutdownNow();
        Cluster open = cluster;
        if (open != null) {
            KafkaClients.close(open.admin());
        }
    }

    /** Creates clients in parallel and off the caller's thread: all of them, or none. */
    public <R, C extends AutoCloseable> CompletableFuture<List<C>> createAll(List<R> requests, Function<R, C> factory) {
        List<Supplier<C>> factories = requests.stream()
                .<Supplier<C>>map(request -> () -> factory.apply(request))
                .toList();
        return inBackground(() -> ClientBatch.create(factories, STEP_LIMIT));
    }

    private <T> CompletableFuture<T> inBackground(Callable<T> step) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return step.call();
                    } catch (Exception e) {
                        throw new CompletionException(e);
                    }
                },
                setUp);
    }

    private Cluster cluster() {
        return Objects.requireNonNull(cluster, "The driver is not initialized");
    }
}
