package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.tiered.store.StorePreflight;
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
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Offloads;
import io.openmessaging.benchmark.spi.storage.Progress;
import io.openmessaging.benchmark.spi.storage.Retains;
import io.openmessaging.benchmark.spi.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.bookkeeper.stats.StatsLogger;
import org.jspecify.annotations.Nullable;

/** Benchmarks a Kafka cluster with tiered storage. */
public final class TieredKafkaDriver
        implements BenchmarkDriver,
                Configurable,
                Preflight,
                Embeddable,
                AwaitsReadiness,
                CleansUp,
                DescribesStorage,
                NamedTopics,
                Observed,
                Offloads,
                Retains {
    private final KafkaBenchmarkDriver kafka = new KafkaBenchmarkDriver();
    private final DeliveredOffsets deliveries = new DeliveredOffsets();
    private final Set<String> created = ConcurrentHashMap.newKeySet();
    private volatile @Nullable TieredFile file;
    private @Nullable TieredRun run;

    @Override
    public List<Key> keys() {
        return TieredFile.KEYS;
    }

    @Override
    public List<Problem> validate(Settings settings, Demand demand) {
        List<Problem> problems = new ArrayList<>(kafka.validate(settings, demand));
        if (problems.stream().noneMatch(Problem::fatal)) {
            problems.addAll(new TieredFile(settings).validate());
        }
        return problems;
    }

    @Override
    public Settings withBootstrapServers(Settings settings, String servers) {
        return kafka.withBootstrapServers(settings, servers);
    }

    /** The trial of a topic shows whether the brokers have tiered storage. */
    @Override
    public List<Check> preflight(Settings settings, Demand demand) {
        TieredFile tiered = new TieredFile(settings);
        List<Check> checks = new ArrayList<>(kafka.preflight(tiered.forKafka(), demand));
        tiered.store().map(StorePreflight::check).ifPresent(checks::add);
        return checks;
    }

    @Override
    public Settings embed(Settings settings, Demand demand, Services services) {
        return TieredEmbedding.embed(new TieredFile(settings), demand, services);
    }

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) throws IOException {
        TieredFile tiered = new TieredFile(Settings.read(configurationFile));
        file = tiered;
        kafka.initialize(tiered.forKafka());
    }

    @Override
    public String getTopicNamePrefix() {
        return kafka.getTopicNamePrefix();
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return createTopics(List.of(new TopicInfo(topic, partitions)));
    }

    @Override
    public CompletableFuture<Void> createTopics(List<TopicInfo> topics) {
        return kafka.admin()
                .listTopics()
                .names()
                .toCompletionStage()
                .toCompletableFuture()
                .thenCompose(existing -> kafka.createTopics(topics)
                        .thenRun(() -> topics.stream()
                                .map(TopicInfo::topic)
                                .filter(topic -> !existing.contains(topic))
                                .forEach(created::add)));
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return kafka.createProducer(topic);
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        return kafka.createProducers(producers);
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscriptionName, ConsumerCallback callback) {
        return kafka.createConsumer(topic, subscriptionName, deliveries.noting(topic, subscriptionName, callback));
    }

    @Override
    public CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        return kafka.createConsumers(consumers.stream()
                .map(wanted -> new ConsumerInfo(
                        wanted.id(),
                        wanted.topic(),
                        wanted.subscriptionName(),
                        deliveries.noting(wanted.topic(), wanted.subscriptionName(), wanted.consumerCallback())))
                .toList());
    }

    @Override
    public Set<String> existing(List<String> topics) throws InterruptedException {
        return kafka.existing(topics);
    }

    @Override
    public Storage storage(Settings settings) {
        return kafka.storage(settings);
    }

    @Override
    public Map<String, Storage> storage(List<String> topics) throws InterruptedException {
        return kafka.storage(topics);
    }

    @Override
    public void startConsumersAt(Start start) {
        kafka.startConsumersAt(start);
    }

    @Override
    public void awaitTopics(List<String> topics, Duration limit) throws InterruptedException {
        kafka.awaitTopics(topics, limit);
    }

    @Override
    public void awaitConsumers(List<Subscription> subscriptions, Duration limit) throws InterruptedException {
        kafka.awaitConsumers(subscriptions, limit);
    }

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        List<Probe> probes = kafka.probes(topics, lead, RemoteMetrics.of(file().dialect()));
        return lead ? run(topics).watch(probes) : probes;
    }

    @Override
    public Progress offload(List<String> topics, long unread) {
        return run(topics).offload(unread);
    }

    @Override
    public synchronized Optional<String> stallCause() {
        return Optional.ofNullable(run).flatMap(TieredRun::stallCause);
    }

    @Override
    public void retain(List<String> topics, Duration time, long bytes) throws InterruptedException {
        run(topics).retain(time, bytes);
    }

    @Override
    public Progress expire(List<String> topics) {
        return run(topics).expire();
    }

    @Override
    public Map<String, Long> removed(List<String> topics) throws InterruptedException {
        return run(topics).removed();
    }

    @Override
    public long deliveredOf(Map<String, Long> removed) {
        return deliveries.below(removed);
    }

    /** The brokers then delete the topics' objects. */
    @Override
    public void delete(List<String> topics, List<String> subscriptions) throws InterruptedException {
        kafka.delete(topics, subscriptions);
    }

    @Override
    public synchronized void close() {
        if (run != null) {
            run.close();
        }
        kafka.close();
    }

    private synchronized TieredRun run(List<String> topics) {
        if (run == null) {
            run = new TieredRun(
                    file(), new TieredTopics(kafka.admin(), topics, created.containsAll(topics), file().topicConfig()));
        }
        return run;
    }

    private TieredFile file() {
        return Objects.requireNonNull(file, "The driver is not initialized");
    }
}
