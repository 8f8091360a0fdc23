package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.bounded.ClientBatch;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.driver.kafka.cluster.LiveBootstrap;
import io.openmessaging.benchmark.driver.kafka.cluster.TopicStorage;
import io.openmessaging.benchmark.driver.kafka.jmx.BrokerProbe;
import io.openmessaging.benchmark.driver.kafka.move.KafkaFaults;
import io.openmessaging.benchmark.driver.kafka.part.ClientPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.watch.KafkaWatch;
import io.openmessaging.benchmark.spi.AwaitsReadiness;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.IdentifiesSystem;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.PrefixesSubscriptions;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.WaitsOutQuotas;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.InjectsFaults;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import io.openmessaging.benchmark.spi.fault.WatchesSystem;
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
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.bookkeeper.stats.StatsLogger;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** Benchmarks Apache Kafka, and whatever speaks its protocol, with the {@link KafkaPart}s that its file chooses. */
public class KafkaBenchmarkDriver extends UnopenedKafkaDriver
        implements BenchmarkDriver,
                AwaitsReadiness,
                CleansUp,
                IdentifiesSystem,
                InjectsFaults,
                NamedTopics,
                Observed,
                Offloads,
                PrefixesSubscriptions,
                WaitsOutQuotas,
                WatchesSystem,
                Retains {
    private static final Duration STEP_LIMIT = Timeouts.scaled(Duration.ofSeconds(30));
    private static final Duration BRIEF_LIMIT = Timeouts.scaled(Duration.ofSeconds(8));

    private final ExecutorService setUp = Background.pool("kafka-set-up");
    private volatile List<KafkaPart> opened = List.of();
    private volatile @Nullable KafkaSession session;
    private volatile @Nullable Start consumersStart;

    public KafkaBenchmarkDriver() {
        this(Map.of());
    }

    /** For a preset: values for the keys that a file leaves out. */
    protected KafkaBenchmarkDriver(Map<String, ?> preset) {
        super(preset);
    }

    @Override
    public Map<String, Storage> storage(List<String> topics) throws InterruptedException {
        return TopicStorage.ask(admin(), session().file(), topics, BRIEF_LIMIT);
    }

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) throws IOException {
        initialize(Settings.read(configurationFile));
    }

    /** For a driver that wraps this one, and changes the file first. */
    public void initialize(Settings written) {
        KafkaDriverFile file = LiveBootstrap.of(complete(written), toldByPreflight -> {});
        opened = parts.chosenBy(file.settings());
        opened.forEach(part -> part.open(file));
        session = new KafkaSession(file, KafkaClients.admin(file.adminProperties(), STEP_LIMIT));
        opened.forEach(part -> part.connected(session()));
    }

    /** The driver's own admin client, for the probes of a driver that wraps this one. Do not close it. */
    public Admin admin() {
        return session().admin();
    }

    @Override
    public String getTopicNamePrefix() {
        KafkaSession open = session;
        return open == null ? KafkaDriverFile.DEFAULT_TOPIC_PREFIX : open.file().topicPrefix();
    }

    @Override
    public String subscriptionPrefix() {
        return session().file().groupPrefix().orElse("");
    }

    @Override
    public Optional<String> quotaWait() {
        return session().topics().quotaWait();
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return createTopics(List.of(new TopicInfo(topic, partitions)));
    }

    @Override
    public CompletableFuture<Void> createTopics(List<TopicInfo> topics) {
        return Background.call(setUp, () -> {
            session().topics().create(topics, STEP_LIMIT);
            return null;
        });
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return createProducers(List.of(new ProducerInfo(0, topic))).thenApply(producers -> producers.get(0));
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        session().producers().addAndGet(producers.size());
        return Background.call(
                setUp, () -> ClientBatch.create(producers, wanted -> client().producer(session(), wanted), STEP_LIMIT));
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscriptionName, ConsumerCallback callback) {
        return createConsumers(List.of(new ConsumerInfo(0, topic, subscriptionName, callback)))
                .thenApply(consumers -> consumers.get(0));
    }

    @Override
    public CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        session().consumers().addAndGet(consumers.size());
        return Background.call(setUp, () -> ClientBatch.create(consumers, this::consumer, STEP_LIMIT));
    }

    private BenchmarkConsumer consumer(ConsumerInfo asked) {
        ConsumerCallback callback = asked.consumerCallback();
        for (KafkaPart part : opened) {
            callback = part.callbackFor(asked, callback);
        }
        ConsumerInfo wanted = new ConsumerInfo(asked.id(), asked.topic(), asked.subscriptionName(), callback);
        return client().consumer(session(), wanted, consumersStart);
    }

    @Override
    public Set<String> existing(List<String> topics) throws InterruptedException {
        return session().topics().existing(topics, STEP_LIMIT);
    }

    @Override
    public String system() throws InterruptedException {
        return session().topics().cluster(BRIEF_LIMIT);
    }

    @Override
    public Map<String, String> topicIds(List<String> topics) throws InterruptedException {
        return session().topics().ids(topics, STEP_LIMIT);
    }

    @Override
    public void startConsumersAt(Start start) {
        consumersStart = start;
    }

    @Override
    public void awaitTopics(List<String> topics, Duration limit) throws InterruptedException {
        session().topics().awaitLeaders(topics, limit);
    }

    @Override
    public void awaitConsumers(List<Subscription> subscriptions, Duration limit) throws InterruptedException {
        client().awaitConsumers(session(), subscriptions, limit);
    }

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        return probes(topics, lead, List.of());
    }

    /** For a driver that wraps this one, and wants more from the brokers' JMX ports. */
    public List<Probe> probes(List<String> topics, boolean lead, List<BrokerMetric> extra) {
        KafkaSession open = session();
        List<Probe> probes = new ArrayList<>();
        List<BrokerMetric> metrics = new ArrayList<>(extra);
        for (KafkaPart part : opened) {
            probes.addAll(part.probes(open, topics, lead));
            metrics.addAll(part.brokerMetrics(open.file().settings()));
        }
        if (lead) {
            // Right after the client's, so that the features' probes see this interval's totals.
            probes.add(1, new BrokerProbe(open.file(), () -> ClusterView.of(admin(), topics), metrics, open.brokers()));
        }
        return probes;
    }

    @Override
    public Set<String> faults(Settings file) {
        return new KafkaFaults().faultTypes().stream().map(FaultType::name).collect(Collectors.toSet());
    }

    @Override
    public FaultAction action(Fault fault, FaultContext context) {
        return KafkaFaults.action(session(), fault, context);
    }

    @Override
    public SystemWatch watchSystem(List<String> topics, List<String> subscriptions, Consumer<SystemEvent> events)
            throws InterruptedException {
        return KafkaWatch.open(session(), topics, subscriptions, events);
    }

    @Override
    public void rehearse(List<String> topics, boolean expires) throws InterruptedException {
        Optional<Offloads> part = opened(Offloads.class);
        if (part.isPresent()) {
            part.get().rehearse(topics, expires);
        }
    }

    @Override
    public Progress offload(List<String> topics, long unread) {
        return opened(Offloads.class).map(part -> part.offload(topics, unread)).orElse(Progress.DONE);
    }

    @Override
    public Optional<String> stallCause() {
        return opened(Offloads.class).flatMap(Offloads::stallCause);
    }

    @Override
    public void retain(List<String> topics, Duration time, long bytes) throws InterruptedException {
        retention().retain(topics, time, bytes);
    }

    @Override
    public Progress expire(List<String> topics) {
        return retention().expire(topics);
    }

    @Override
    public Map<String, Long> removed(List<String> topics) throws InterruptedException {
        return retention().removed(topics);
    }

    @Override
    public long deliveredOf(Map<String, Long> removed) {
        return retention().deliveredOf(removed);
    }

    @Override
    public void delete(List<String> topics, List<String> subscriptions) throws InterruptedException {
        client().delete(session(), topics, subscriptions, BRIEF_LIMIT);
    }

    @Override
    public void close() {
        setUp.shutdownNow();
        opened.forEach(KafkaPart::close);
        KafkaSession open = session;
        if (open != null) {
            KafkaClients.close(open.admin());
        }
    }

    private <T> Optional<T> opened(Class<T> kind) {
        return opened.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }

    private ClientPart client() {
        return opened(ClientPart.class)
                .orElseThrow(() -> new BenchmarkException("the file's client is not installed; check its client key"));
    }

    private Retains retention() {
        return opened(Retains.class)
                .orElseThrow(
                        () -> new BenchmarkException(
                                "this driver does not take retention, retentionSize or"
                                        + " expireBacklog; remove them from the workload, or use driver-kafka-tiered/kafka-tiered.yaml"));
    }

    private KafkaSession session() {
        return Objects.requireNonNull(session, "The driver is not initialized");
    }
}
