package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemEvent.Kind;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One cluster of three suffers each fault in turn, under the driver's watch. */
@Tag("long")
class BrokerFaultsIT implements FaultContext {
    private static final Duration LIMIT = Duration.ofSeconds(120);
    private static final String TOPIC = "faulted";
    private static final String RATE = "follower.replication.throttled.rate";
    private static final int MESSAGE_BYTES = 64 << 10;

    private final List<Service> services = new ArrayList<>();
    private final List<Settings> requests = new ArrayList<>();
    private final List<SystemEvent> events = new CopyOnWriteArrayList<>();
    private final KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();
    private final Set<Integer> received = ConcurrentHashMap.newKeySet();
    private SystemWatch watch;
    private int sent;

    @TempDir
    Path data;

    @AfterEach
    void close() {
        driver.close();
        services.forEach(Service::close);
    }

    @Test
    void eachFaultIsSeenFromOutsideAndNothingIsLost() throws Exception {
        Service kafka = startThreeBrokers();
        try (BenchmarkProducer producer = driver.createProducer(TOPIC).get();
                BenchmarkConsumer unused =
                        driver.createConsumer(TOPIC, "readers", new Reader()).get();
                Probe probe = driver.probes(List.of(TOPIC), true).get(1)) {
            send(producer);
            await().atMost(LIMIT).until(() -> received.size() == sent);
            awaitSums(probe);
            assertListensOnLoopbackOnly(kafka);
            try (SystemWatch opened = driver.watchSystem(topics(), List.of("readers"), events::add)) {
                watch = opened;
                aThrottledMoveCopiesWhatIsOnDiskAndPutsTheQuotasBack();
                aMoveThatIsCutOffIsCancelled();
                aKilledLeaderIsReplacedAndFoundAgain(kafka, producer, probe);
                pausedFollowersAnswerNothing(kafka);
                aGracefulRestartHandsOver(kafka);
                // A study gives up sooner than a busy machine may need, and starts a new cluster.
                await().atMost(LIMIT)
                        .pollInSameThread()
                        .untilAsserted(() -> assertThat(kafka.serves(requests.get(0)))
                                .as(() -> "kept once its faults are undone, with " + allPartitions())
                                .isTrue());
                aNewBrokerGetsAShare(kafka, probe);
                assertThat(kafka.serves(requests.get(0)))
                        .as("kept with a broker too many")
                        .isFalse();
            }
            send(producer);
            await().atMost(LIMIT).until(() -> received.size() == sent);
            assertThat(kafka.failure()).isEmpty();
        }
    }

    private void aThrottledMoveCopiesWhatIsOnDiskAndPutsTheQuotasBack() throws Exception {
        driver.admin()
                .incrementalAlterConfigs(Map.of(
                        broker(1),
                        List.of(new AlterConfigOp(new ConfigEntry(RATE, "123456789"), AlterConfigOp.OpType.SET))))
                .all()
                .get();
        awaitQuotas();
        Set<Path> before = segments();
        FaultAction move = partOf(fault("type: reassign, throttle: 4MiB"));
        assertThat(move.undoCommand())
                .get()
                .asString()
                .contains(
                        "--entity-name 1 --add-config " + RATE + "=123456789",
                        "--entity-name 2 --delete-config " + RATE);

        FaultReport report = carryOut(move);

        long onDisk = segments().stream()
                .filter(file -> !before.contains(file))
                .mapToLong(file -> file.toFile().length())
                .sum();
        assertThat(onDisk).isGreaterThan((long) sent * MESSAGE_BYTES);
        assertThat(report.figures()).containsEntry(FaultReport.MOVED_BYTES, (double) onDisk);
        assertThat(events)
                .filteredOn(event -> event.kind() == Kind.REPLICAS_MOVED)
                .hasSize(3);
        awaitQuotas();
    }

    private void aMoveThatIsCutOffIsCancelled() throws Exception {
        FaultAction move = partOf(fault("type: reassign, throttle: 1KiB"));
        FutureTask<Void> moving = new FutureTask<>(() -> {
            move.begin();
            return null;
        });
        Thread thread = new Thread(moving);
        thread.start();
        await().atMost(LIMIT)
                .until(() -> !driver.admin()
                        .listPartitionReassignments()
                        .reassignments()
                        .get()
                        .isEmpty());
        thread.interrupt();
        thread.join();
        move.end();

        assertThat(move.report(events).proof().verdict()).isEqualTo(Proof.Verdict.UNKNOWN);
        assertThat(driver.admin().listPartitionReassignments().reassignments().get())
                .isEmpty();
        awaitQuotas();
    }

    private void aKilledLeaderIsReplacedAndFoundAgain(Service kafka, BenchmarkProducer producer, Probe probe)
            throws Exception {
        settle();
        events.clear();
        List<Long> pids = pids(kafka);
        FaultAction kill = kafka.action(fault("type: broker-kill, for: 5s"), this);
        kill.begin();

        assertThat(pids).filteredOn(pid -> ProcessHandle.of(pid).isEmpty()).hasSize(1);
        assertThat(kafka.failure()).isEmpty();
        RecordedMetrics whileDown = new RecordedMetrics();
        probe.sample(whileDown);
        assertThat(whileDown.counts).isEmpty();
        assertThat(state().settled()).isFalse();
        send(producer);
        kill.end();
        settle();

        assertThat(kill.report(events).proof().evidence()).matches("broker . left and came back, and . leaders? moved");
        assertThat(events).extracting(SystemEvent::kind).contains(Kind.REPLICA_FELL_BEHIND, Kind.REPLICA_CAUGHT_UP);
        assertThat(awaitSums(probe).gauges)
                .containsKeys("broker.cpuPercent@broker-1", "broker.cpuPercent@broker-2", "broker.cpuPercent@broker-3");
    }

    private void pausedFollowersAnswerNothing(Service kafka) throws Exception {
        events.clear();
        FaultAction pause = kafka.action(fault("type: broker-pause, broker: followers, for: 2s"), this);
        pause.begin();
        assertThat(state().servers()).hasSizeLessThan(3);
        pause.end();
        settle();

        assertThat(pause.report(events).proof().verdict()).isEqualTo(Proof.Verdict.HAPPENED);
    }

    private void aGracefulRestartHandsOver(Service kafka) throws Exception {
        FaultReport report = carryOut(kafka.action(fault("type: broker-restart"), this));

        assertThat(report.proof().evidence()).contains("left and came back", "moved");
    }

    private void aNewBrokerGetsAShare(Service kafka, Probe probe) throws Exception {
        FaultReport report = carryOut(kafka.action(fault("type: broker-add"), this));

        assertThat(report.proof().evidence()).startsWith("broker 4 joined");
        assertThat(segments()).anyMatch(file -> file.toString().contains("/broker-4/"));
        RecordedMetrics later = new RecordedMetrics();
        probe.sample(later);
        assertThat(later.counts).as("sums that would leave the new broker out").isEmpty();
    }

    private FaultReport carryOut(FaultAction action) throws InterruptedException {
        events.clear();
        action.begin();
        action.end();
        settle();
        FaultReport report = action.report(events);
        assertThat(report.proof().verdict()).as("%s after %s", report, events).isEqualTo(Proof.Verdict.HAPPENED);
        return report;
    }

    private Collection<TopicDescription> allPartitions() {
        return driver.admin()
                .describeTopics(List.of(TOPIC, "__consumer_offsets"))
                .allTopicNames()
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .values();
    }

    private void settle() {
        await().atMost(LIMIT).until(() -> state().settled());
    }

    /** Until only the one that this test set is there. */
    private void awaitQuotas() {
        List<ConfigResource> resources =
                List.of(broker(1), broker(2), broker(3), new ConfigResource(ConfigResource.Type.TOPIC, TOPIC));
        await().atMost(LIMIT)
                .untilAsserted(() -> assertThat(driver.admin()
                                .describeConfigs(resources)
                                .all()
                                .get()
                                .values())
                        .flatExtracting(Config::entries)
                        .filteredOn(entry -> entry.name().contains("replication.throttled") && !entry.isDefault())
                        .extracting(ConfigEntry::value)
                        .containsExactly("123456789"));
    }

    private static ConfigResource broker(int id) {
        return new ConfigResource(ConfigResource.Type.BROKER, String.valueOf(id));
    }

    private Set<Path> segments() {
        return Stream.of(data.toFile().listFiles())
                .flatMap(cluster -> Stream.of(cluster.listFiles()))
                .flatMap(broker -> Stream.of(broker.listFiles((folder, name) -> name.matches(TOPIC + "-\\d"))))
                .flatMap(log -> Stream.ofNullable(log.listFiles((folder, name) -> name.endsWith(".log")))
                        .flatMap(Stream::of))
                .map(File::toPath)
                .collect(Collectors.toSet());
    }

    private static Fault fault(String entry) {
        return Fault.of(Settings.parse("{" + entry + "}"));
    }

    @Override
    public List<String> topics() {
        return List.of(TOPIC);
    }

    @Override
    public List<String> createdTopics() {
        return topics();
    }

    @Override
    public SystemState state() throws InterruptedException {
        return watch.state();
    }

    @Override
    public FaultAction partOf(Fault fault) {
        return driver.action(fault, this);
    }

    private Service startThreeBrokers() throws Exception {
        driver.initialize(driver.embed(Settings.parse("""
                        replicationFactor: 2
                        producerConfig: acks=all
                        consumerConfig: auto.offset.reset=earliest
                        embedded: {brokers: 3, heap: 300M, logDirs: ['%s'], brokerConfig: broker.session.timeout.ms=4000}
                        """.formatted(data)), Demand.MINIMAL, (kind, request) -> {
            requests.add(request);
            services.add(SharedBroker.startService(kind, request));
            return services.get(0);
        }));
        driver.createTopic(TOPIC, 3).get();
        driver.awaitTopics(List.of(TOPIC), LIMIT);
        return services.get(0);
    }

    private void send(BenchmarkProducer producer) throws Exception {
        CompletableFuture<?>[] sends = new CompletableFuture<?>[150];
        for (int i = 0; i < sends.length; i++) {
            sends[i] = producer.sendAsync(
                    Optional.of("key " + i),
                    ByteBuffer.allocate(MESSAGE_BYTES).putInt(sent++).array());
        }
        CompletableFuture.allOf(sends).get(LIMIT.toSeconds(), TimeUnit.SECONDS);
    }

    private static RecordedMetrics awaitSums(Probe probe) {
        RecordedMetrics metrics = new RecordedMetrics();
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(500))
                .atMost(LIMIT)
                .until(() -> {
                    probe.sample(metrics);
                    return metrics.counts.containsKey("broker.cpuNanos");
                });
        return metrics;
    }

    private static List<Long> pids(Service kafka) {
        return Stream.of(
                        Objects.requireNonNull(kafka.facts().get("broker.pids")).split(","))
                .map(Long::valueOf)
                .toList();
    }

    /** By the kernel's own table, where there is one: a client port, a controller port and a JMX port. */
    private static void assertListensOnLoopbackOnly(Service kafka) throws IOException {
        Path process = Path.of("/proc", pids(kafka).get(0).toString());
        if (!Files.exists(process)) {
            return;
        }
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // So it was no listener.
                }
            }
        }
        List<String> rows = new ArrayList<>(Files.readAllLines(process.resolve("net/tcp")));
        if (Files.exists(process.resolve("net/tcp6"))) {
            rows.addAll(Files.readAllLines(process.resolve("net/tcp6")));
        }
        assertThat(rows.stream()
                        .map(row -> row.strip().split("\\s+"))
                        .filter(row -> row[3].equals("0A") && open.contains("socket:[" + row[9] + "]"))
                        .map(row -> row[1]))
                .hasSize(3)
                .allMatch(address -> address.matches(".*0100007F:.*"));
    }

    private final class Reader implements ConsumerCallback {
        @Override
        public void messageReceived(byte[] payload, long publishTimestamp) {
            messageReceived(ByteBuffer.wrap(payload), publishTimestamp);
        }

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp) {
            received.add(payload.getInt());
        }
    }
}
