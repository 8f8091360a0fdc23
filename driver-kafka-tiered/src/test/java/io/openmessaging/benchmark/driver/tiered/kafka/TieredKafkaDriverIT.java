package io.openmessaging.benchmark.driver.tiered.kafka;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.tiered.embedded.RunningStore;
import io.openmessaging.benchmark.driver.tiered.proxy.RemoteControl;
import io.openmessaging.benchmark.driver.tiered.proxy.StoreFault;
import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.storage.Progress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.bookkeeper.stats.NullStatsLogger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One embedded broker, for which the embedded store stands in for a real one that holds other people's objects. */
class TieredKafkaDriverIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int MESSAGES = 300;
    private static final int MESSAGE_BYTES = 10_000;
    private static final Deque<Service> SERVICES = new ArrayDeque<>();
    private static RunningStore store;
    private static Settings embedded;

    private final TieredKafkaDriver driver = new TieredKafkaDriver();
    private List<String> topics = List.of("topic-" + UUID.randomUUID());
    private final AtomicInteger received = new AtomicInteger();
    private final List<AutoCloseable> opened = new ArrayList<>(List.of(driver));
    private List<Probe> probes = List.of();

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        store = RunningStore.start(Settings.EMPTY, 0);
        try (ObjectStore foreign = ObjectStore.open(StoreSettings.of(store.file()), "foreign")) {
            foreign.put("keep", new byte[1]);
        }
        Settings file = store.file()
                .with("replicationFactor", 1)
                .with("topicConfig", "segment.bytes=1048576")
                .with("consumerConfig", "auto.offset.reset=earliest")
                .with(
                        "embedded",
                        Map.of(
                                "realStore",
                                true,
                                "heap",
                                "512M",
                                "classPath",
                                List.of(ChildJvm.locationOf(ThreeDayMinimum.class)),
                                "brokerConfig",
                                "remote.fetch.max.wait.ms=1500\nalter.config.policy.class.name="
                                        + ThreeDayMinimum.class.getName()));
        embedded = new TieredKafkaDriver().embed(file, Demand.MINIMAL, (kind, request) -> {
            SERVICES.push(ServiceLoader.load(ServiceProvider.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(provider -> provider.kind().equals(kind))
                    .findAny()
                    .orElseThrow()
                    .start(request, Path.of("target")));
            return SERVICES.element();
        });
    }

    @AfterAll
    static void onlyTheRunsOwnObjectsGoWithIt() {
        StoreSettings settings = StoreSettings.of(
                store.file().with("store", store.file().section("store").with("prefix", "")));
        try (RunningStore running = store;
                ObjectStore all = ObjectStore.open(settings, "brokerlab")) {
            SERVICES.forEach(Service::close);
            assertThat(all.list("")).containsExactly("foreign/keep");
        }
    }

    @AfterEach
    void close() throws Exception {
        Collections.reverse(opened);
        for (AutoCloseable one : opened) {
            one.close();
        }
    }

    @Test
    void aBacklogOutlastsAnOutageAndASlowStoreAndIsReadFromTheStore() throws Exception {
        try (AutoCloseable outage = inject("{type: store-outage}")) {
            write(embedded);
            sampleUntil(() -> driver.offload(topics, MESSAGES).obstacle().contains("uploads failed"));
        }
        assertThat(finish(() -> driver.offload(topics, MESSAGES))).containsKey("offload.seconds");
        assertThat(driver.offload(topics, MESSAGES).ends())
                .isEqualTo(Map.of(topics.get(0), Map.of(0, (long) MESSAGES)));

        try (AutoCloseable slow = inject("{type: store-latency, delay: 2s}")) {
            consume();
            sampleUntil(() -> driver.stallCause().orElse("").contains("remote.fetch.max.wait.ms of 1500"));
            assertThat(received).hasValue(0);
        }
        sampleUntil(() -> received.get() == MESSAGES);

        assertThat(check("remote-reads", PASS)).contains("all 300 messages");
        assertThat(check("uploads", PASS)).contains("uploads failed");

        // The next run may get the same brokers and store.
        assertThat(objectsOfTheTopic()).isPositive();
        driver.delete(topics, List.of());
        await().atMost(PATIENCE).until(() -> objectsOfTheTopic() == 0);
    }

    private long objectsOfTheTopic() {
        StoreSettings settings = StoreSettings.of(
                store.file().with("store", store.file().section("store").with("prefix", "")));
        try (ObjectStore all = ObjectStore.open(settings, "brokerlab")) {
            return all.list("").filter(key -> key.contains(topics.get(0))).count();
        }
    }

    @Test
    void aBacklogThatIsUploadedButStillLocalFailsTheCheck() throws Exception {
        write(embedded.with("tiering", Map.of("offload", "none")));
        finish(() -> driver.offload(topics, MESSAGES));
        consume();
        sampleUntil(() -> received.get() == MESSAGES);

        assertThat(check("remote-reads", FAIL)).contains("300 of the 300", "local disk");
    }

    @Test
    void aLeastRetentionIsFoundBeforeTheBacklogIsBuilt() throws Exception {
        topics = List.of(ThreeDayMinimum.PREFIX + topics.get(0));
        write(embedded);

        driver.rehearse(topics, false);
        assertThatThrownBy(() -> driver.rehearse(topics, true)).hasMessageContainingAll("three days", "expireBacklog");
    }

    @Test
    void retentionEmptiesTheStoreEvenOfTopicsThatDelayTheirUploads() throws Exception {
        write(embedded.withProperty("topicConfig", "remote.copy.lag.ms", "3600000")
                .withProperty("topicConfig", "remote.copy.lag.bytes", "1000000000"));
        driver.rehearse(topics, true);
        driver.retain(topics, Duration.ZERO, 0);
        finish(() -> driver.offload(topics, MESSAGES));

        assertThat(finish(() -> driver.expire(topics)).get("expire.objects.count"))
                .isGreaterThanOrEqualTo(15);
        assertThat(driver.removed(topics)).containsValue((long) MESSAGES);
        assertThat(check("retention", PASS)).contains("300 messages");
    }

    private static AutoCloseable inject(String fault) throws InterruptedException {
        FaultAction action = new StoreFault(
                new RemoteControl(store.service().facts().get("faultControl")), Fault.of(Settings.parse(fault)));
        action.begin();
        return action::end;
    }

    private void write(Settings file) throws Exception {
        driver.initialize(
                Files.writeString(folder.resolve("driver.yaml"), file.toYaml()).toFile(), NullStatsLogger.INSTANCE);
        driver.createTopic(topics.get(0), 1).get();
        driver.awaitTopics(topics, PATIENCE);
        probes = driver.probes(topics, true);
        opened.addAll(probes);
        sample();
        try (BenchmarkProducer producer = driver.createProducer(topics.get(0)).get()) {
            Stream.generate(() -> producer.sendAsync(Optional.empty(), new byte[MESSAGE_BYTES]))
                    .limit(MESSAGES)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private void consume() throws Exception {
        opened.add(driver.createConsumer(topics.get(0), "group-" + topics.get(0), new ConsumerCallback() {
                    @Override
                    public void messageReceived(byte[] payload, long publishTimestamp) {
                        received.incrementAndGet();
                    }

                    @Override
                    public void messageReceived(ByteBuffer payload, long publishTimestamp) {
                        received.incrementAndGet();
                    }
                })
                .get());
    }

    private Map<String, Double> finish(Supplier<Progress> poll) {
        sampleUntil(() -> poll.get().done());
        return poll.get().figures().stream().collect(Collectors.toMap(Progress.Figure::name, Progress.Figure::value));
    }

    private void sampleUntil(BooleanSupplier condition) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(300)).until(() -> {
            sample();
            return condition.getAsBoolean();
        });
    }

    private void sample() throws Exception {
        for (Probe probe : probes) {
            probe.sample(new MetricSink() {
                @Override
                public void count(String name, String unit, long increase) {}

                @Override
                public void gauge(String name, String unit, double value) {}

                @Override
                public void time(String name, long nanos) {}

                @Override
                public void error(String activity, String cause, long count) {}
            });
        }
    }

    private String check(String name, Check.Verdict verdict) throws Exception {
        sample();
        Map<String, Double> summary = Map.of(
                "consume.messages", (double) received.get(), "consume.bytes", (double) received.get() * MESSAGE_BYTES);
        Check check = probes.stream()
                .flatMap(probe -> Stream.concat(
                        probe.checks().stream(),
                        probe.evidence().stream().flatMap(seen -> driver.judge(seen, summary).stream())))
                .filter(found -> found.name().equals(name))
                .findAny()
                .orElseThrow();
        assertThat(check.verdict()).as(check.detail()).isEqualTo(verdict);
        return check.detail();
    }
}
