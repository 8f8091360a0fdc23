package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.driver.kafka.jmx.BrokerBeans;
import io.openmessaging.benchmark.driver.kafka.jmx.BrokerProbe;
import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.driver.kafka.jmx.JmxAccess;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokerProbeIT {
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final Settings FILE =
            SharedBroker.EMBEDDED.without("embedded").with("replicationFactor", 1);
    private static final BrokerAddress JMX = JmxAccess.of(FILE).addresses().get(0);

    private final String topic = "probe-" + UUID.randomUUID();
    private final KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();
    private final RecordedMetrics metrics = new RecordedMetrics();
    private List<Probe> probes = List.of();
    private @Nullable BenchmarkProducer producer;

    @AfterEach
    void close() throws Exception {
        probes.forEach(Probe::close);
        if (producer != null) {
            producer.close();
        }
        driver.close();
    }

    @Test
    void aFlushingTopicPassesAndEveryFigureIsThere() throws Exception {
        start(
                FILE.with("topicConfig", "flush.messages=1"),
                BrokerMetric.meter(
                        "in.messages", "msg", BrokerBeans.TOPIC_METRICS + "MessagesInPerSec,topic=" + topic));
        send(40);
        await().pollInSameThread().atMost(LIMIT).until(() -> {
            sample(metrics);
            return metrics.counts.getOrDefault("in.messages", 0L) == 40;
        });

        assertThat(check("flush").verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(check("flush").detail()).contains("for 40 appends of 40 messages");
        assertThat(metrics.counts.get("broker.flushes")).isGreaterThanOrEqualTo(40);
        assertThat(metrics.counts.get("broker.cpuNanos")).isPositive();
        assertThat(metrics.counts.get("broker.in.bytes")).isGreaterThan(40_000);
        assertThat(metrics.gauges)
                .containsKeys(Stream.of(
                                "cpuPercent",
                                "gcPercent",
                                "handlerIdlePercent",
                                "networkIdlePercent",
                                "requestQueue",
                                "flushMs",
                                "produceLocalMs",
                                "produceRemoteMs",
                                "produceQueueMs",
                                "underReplicated")
                        .map(name -> "broker." + name + "@broker-1")
                        .toArray(String[]::new));
        assertThat(probes.get(1).facts())
                .containsEntry("topicConfig.flush.messages", "1")
                .containsEntry("brokerConfig.num.io.threads", "8");
    }

    @Test
    void flushingThatWasSecretlyOffFailsEvenIfItIsBackOnAtTheEnd() throws Exception {
        start(FILE.with("topicConfig", "flush.messages=1"));
        setFlushMessages("1000000");
        send(200);
        setFlushMessages("1");

        assertThat(check("flush").verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(check("flush").detail()).contains("at least 180 were due");
    }

    @Test
    void flushMsOnAStockBrokerIsNamedWithoutJmx() {
        assertThat(driver.preflight(SharedBroker.file().with("topicConfig", "flush.ms=100"), Demand.MINIMAL))
                .filteredOn(check -> check.verdict() == Check.Verdict.WARN)
                .singleElement()
                .satisfies(check ->
                        assertThat(check.detail()).contains("does nothing", "log.flush.scheduler.interval.ms"));
    }

    @Test
    void aWrongPasswordAndADeadPortAreExplainedAndGiveNoSums() throws Exception {
        start(FILE.with("jmxPassword", "not-it")
                .with("jmx", JMX + ",127.0.0.1:" + FreePorts.find(1).get(0)));

        await().pollInSameThread().atMost(LIMIT).untilAsserted(() -> {
            sample(metrics);
            assertThat(check("jmx").detail())
                    .contains("read 0 of 1", "log-in was refused", "JMX_PORT")
                    .doesNotContain("not-it");
        });
        assertThat(metrics.counts).doesNotContainKey("broker.cpuNanos");
    }

    @Test
    void anotherClustersBrokerIsNotRead() throws Exception {
        ClusterView other = new ClusterView(
                Optional.of("other"), Map.of(1, new BrokerAddress("other", 1)), List.of(), 1, 1, Map.of(), Map.of());
        try (BrokerProbe probe =
                new BrokerProbe(new KafkaDriverFile(FILE), () -> other, List.of(), new BrokerTotals())) {
            await().pollInSameThread().atMost(LIMIT).untilAsserted(() -> {
                probe.sample(metrics);
                assertThat(probe.facts().get("jmx." + JMX)).contains("another cluster");
            });
        }
        assertThat(metrics.gauges).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, 1"})
    void anUnreadBrokerIsReportedUnlessItHasLeftTheCluster(boolean left, int reports) throws Exception {
        ClusterView one = new ClusterView(
                Optional.empty(), Map.of(1, new BrokerAddress("one", 1)), List.of(), 1, 1, Map.of(), Map.of());
        ClusterView two = new ClusterView(
                Optional.empty(),
                Map.of(1, new BrokerAddress("one", 1), 2, new BrokerAddress("two", 1)),
                List.of(),
                1,
                1,
                Map.of(),
                Map.of());
        AtomicReference<ClusterView> now = new AtomicReference<>(two);
        try (BrokerProbe probe = new BrokerProbe(new KafkaDriverFile(FILE), now::get, List.of(), new BrokerTotals())) {
            now.set(left ? one : two);
            await().pollInSameThread().atMost(LIMIT).untilAsserted(() -> {
                probe.sample(metrics);
                assertThat(metrics.gauges).isNotEmpty();
            });

            assertThat(probe.checks()).hasSize(reports);
        }
    }

    @Test
    void theEmbeddedRegistryTakesNoOtherServer() throws Exception {
        Registry registry = LocateRegistry.getRegistry(JMX.host(), JMX.port());
        java.rmi.Remote stub = registry.lookup("jmxrmi");

        assertThatThrownBy(() -> registry.rebind("jmxrmi", stub))
                .isInstanceOf(RemoteException.class)
                .hasStackTraceContaining("REJECTED");
    }

    @Test
    void aQuotaShowsAsThrottleTime() throws Exception {
        start(FILE);
        Map<String, @Nullable String> everyClient = new HashMap<>();
        everyClient.put(ClientQuotaEntity.CLIENT_ID, null);
        ClientQuotaEntity entity = new ClientQuotaEntity(everyClient);
        try {
            setQuota(entity, 10_000.0);
            await().pollInSameThread().atMost(LIMIT).until(() -> {
                send(10);
                sample(metrics);
                return metrics.gauges.getOrDefault("producer.throttleMs", 0.0) > 0;
            });
        } finally {
            setQuota(entity, null);
        }
        assertThat(metrics.gauges.get("producer.batchSize")).isBetween(1_000.0, 1_200.0);
        assertThat(metrics.gauges.get("producer.requestsPerMessage")).isBetween(0.05, 2.0);
        assertThat(metrics.counts).containsEntry("producer.retries", 0L);
    }

    private void setQuota(ClientQuotaEntity entity, @Nullable Double bytes) throws Exception {
        driver.admin()
                .alterClientQuotas(List.of(new ClientQuotaAlteration(
                        entity, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", bytes)))))
                .all()
                .get();
    }

    private void start(Settings file, BrokerMetric... extra) throws Exception {
        driver.initialize(file.with("producerConfig", "linger.ms=0"));
        driver.createTopic(topic, 1).get();
        driver.awaitTopics(List.of(topic), LIMIT);
        producer = driver.createProducer(topic).get();
        probes = driver.probes(List.of(topic), true, List.of(extra));
        sample(new RecordedMetrics());
    }

    private void sample(RecordedMetrics into) throws Exception {
        for (Probe probe : probes) {
            probe.sample(into);
        }
    }

    private void send(int messages) throws Exception {
        for (int i = 0; i < messages; i++) {
            Objects.requireNonNull(producer)
                    .sendAsync(Optional.empty(), new byte[1_000])
                    .get();
        }
    }

    private void setFlushMessages(String value) throws Exception {
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry("flush.messages", value), AlterConfigOp.OpType.SET);
        driver.admin()
                .incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
                .all()
                .get();
        await().atMost(LIMIT)
                .until(() -> value.equals(ClusterView.of(driver.admin(), List.of(topic))
                        .topicConfig()
                        .get("flush.messages")));
    }

    private Check check(String name) {
        return Stream.concat(
                        probes.get(1).checks().stream(),
                        probes.get(1).evidence().stream().flatMap(seen -> driver.judge(seen, Map.of()).stream()))
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
