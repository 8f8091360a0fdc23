package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.KafkaPreflight;
import io.openmessaging.benchmark.spi.AwaitsReadiness;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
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
import io.openmessaging.benchmark.spi.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.bookkeeper.stats.StatsLogger;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Finds a broker's limit from few hosts. All but the producers and consumers is the standard Kafka driver's. */
public class KafkaWireDriver
        implements BenchmarkDriver,
                Configurable,
                DescribesStorage,
                Preflight,
                Embeddable,
                AwaitsReadiness,
                CleansUp,
                NamedTopics,
                Observed {
    private final KafkaBenchmarkDriver standard = new KafkaBenchmarkDriver();
    private final WireProbe probe = new WireProbe();
    private final Map<BatchProducer.Content, BatchSource> sources =
            Collections.synchronizedMap(new IdentityHashMap<>());
    private final AtomicInteger producerCount = new AtomicInteger();
    private volatile KafkaDriverFile file = new KafkaDriverFile(Settings.EMPTY);
    private volatile @Nullable Start consumersStart;

    @Override
    public List<Key> keys() {
        return standard.keys();
    }

    @Override
    public List<Problem> validate(Settings settings, Demand demand) {
        List<Problem> problems = new ArrayList<>(standard.validate(settings, demand));
        // The standard driver would advise its own kind of transactions, which this one refuses too.
        problems.removeIf(problem -> problem.key().endsWith(".transactional.id"));
        if (problems.stream().noneMatch(Problem::fatal)) {
            problems.addAll(WireValidation.validate(settings));
        }
        return problems;
    }

    @Override
    public Settings withBootstrapServers(Settings settings, String servers) {
        return standard.withBootstrapServers(settings, servers);
    }

    @Override
    public Storage storage(Settings settings) {
        return standard.storage(settings);
    }

    @Override
    public Map<String, Storage> storage(List<String> topics) throws InterruptedException {
        return standard.storage(topics);
    }

    @Override
    public List<Check> preflight(Settings settings, Demand demand) {
        // The standard driver's estimate of the heap is of Kafka's clients.
        return KafkaPreflight.run(settings, demand);
    }

    @Override
    public Settings embed(Settings settings, Demand demand, Services services) {
        return standard.embed(settings, demand, services);
    }

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) throws IOException {
        initialize(Settings.read(configurationFile));
    }

    /** Refuses again, for a coordinator that validates nothing. */
    public void initialize(Settings settings) {
        WireValidation.validate(settings).stream().findFirst().ifPresent(problem -> {
            throw new BenchmarkException(problem.key() + ": " + problem.message());
        });
        file = new KafkaDriverFile(settings);
        standard.initialize(settings);
    }

    @Override
    public String getTopicNamePrefix() {
        return standard.getTopicNamePrefix();
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return standard.createTopic(topic, partitions);
    }

    @Override
    public CompletableFuture<Void> createTopics(List<TopicInfo> topics) {
        return standard.createTopics(topics);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return createProducers(List.of(new ProducerInfo(0, topic))).thenApply(created -> created.get(0));
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        producerCount.addAndGet(producers.size());
        return standard.createAll(
                producers,
                wanted -> KafkaClients.create("wire producer", file.producerProperties(), properties -> {
                    properties.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
                    properties.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
                    return WireProducer.open(new ProducerConfig(properties), wanted.topic(), probe, this::source);
                }));
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        return createConsumers(List.of(new ConsumerInfo(0, topic, subscription, callback)))
                .thenApply(created -> created.get(0));
    }

    @Override
    public CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        return standard.createAll(
                consumers,
                wanted -> KafkaClients.create(
                        "wire consumer", file.consumerProperties(wanted.subscriptionName()), properties -> {
                            properties.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
                            properties.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
                            ConsumerConfig config = new ConsumerConfig(properties);
                            StartOffsets start = startOffsets(config, wanted.topic());
                            return WireConsumer.open(config, wanted.topic(), wanted.consumerCallback(), start, probe);
                        }));
    }

    private StartOffsets startOffsets(ConsumerConfig config, String topic) {
        Start start = consumersStart;
        boolean latest = start == null
                ? config.getString(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG).equalsIgnoreCase("latest")
                : start == Start.NEWEST;
        return new StartOffsets(standard.admin(), topic, latest, start == Start.OLDEST_PAUSED);
    }

    @Override
    public Set<String> existing(List<String> topics) throws InterruptedException {
        return standard.existing(topics);
    }

    @Override
    public void startConsumersAt(Start start) {
        consumersStart = start;
    }

    @Override
    public void awaitTopics(List<String> topics, Duration limit) throws InterruptedException {
        standard.awaitTopics(topics, limit);
    }

    /** A consumer has its partitions and offsets from the moment that it exists. */
    @Override
    public void awaitConsumers(List<Subscription> subscriptions, Duration limit) {}

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        return Stream.concat(standard.probes(topics, lead).stream(), Stream.of(probe))
                .toList();
    }

    /** There are no groups to delete. */
    @Override
    public void delete(List<String> topics, List<String> subscriptions) throws InterruptedException {
        standard.delete(topics, List.of());
    }

    @Override
    public void close() {
        standard.close();
    }

    private BatchSource source(BatchProducer.Content content, ProducerRules rules) {
        return sources.computeIfAbsent(content, unused -> {
            BatchSource source =
                    new BatchSource(content, rules.batchBytes(), rules.linger().toMillis(), producerCount.get());
            probe.watch(source);
            return source;
        });
    }
}
