package io.openmessaging.benchmark.worker.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.planted.WitnessedDriver;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.run.PreflightException;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.MessagingCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.io.File;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.bookkeeper.stats.StatsLogger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs on workers over HTTP, in real time. */
@Timeout(120)
final class FleetIT {
    private static final Limits IMPATIENT = new Limits(1 << 20, Duration.ofSeconds(3), Duration.ofSeconds(30), 64);

    private final Hosts hosts = new Hosts();
    private final PlantedSystem system = new PlantedSystem(Clock.SYSTEM);
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private Runnable afterFirstInterval = () -> {};

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        hosts.close();
        system.close();
    }

    private RunResult run(Workers workers, Settings driver, String... keys) throws InterruptedException {
        RunListener listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                Runnable event = afterFirstInterval;
                afterFirstInterval = () -> {};
                event.run();
            }

            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        };
        String[] all = Stream.concat(Stream.of("testDuration: 400ms", "sampleInterval: 200ms"), Arrays.stream(keys))
                .toArray(String[]::new);
        return new Runner(Clock.SYSTEM, workers, listener)
                .run(Lab.spec(driver, all), folder.resolve(UUID.randomUUID().toString()));
    }

    private RunResult run(Workers workers, String... keys) throws InterruptedException {
        return run(workers, system.driverFile(), keys);
    }

    private void assertGoodRunOn(int... ports) throws InterruptedException {
        RunResult next = run(Hosts.fleet(ports));
        assertThat(next.status()).as(next.failure()).isEqualTo(Status.COMPLETED);
        assertThat(next.totals().received())
                .isPositive()
                .isEqualTo(next.totals().acknowledged());
        assertThat(system.openClients).hasValue(0);
    }

    private static Worker monitor(int port) {
        return Hosts.DIALER.worker(
                new WorkersFile.Entry(URI.create("http://127.0.0.1:" + port), "broker-1", "broker", 0));
    }

    @Test
    void theRateIsSharedByProducersAndLossesAreFoundAcrossHosts() throws Exception {
        system.loses = number -> number == 7;
        system.duplicates = number -> number == 9;
        int[] ports = IntStream.range(0, 4).map(i -> hosts.start().port()).toArray();

        RunResult result = run(
                Hosts.fleet(ports),
                "producersPerTopic: 5",
                "consumerPerSubscription: 3",
                "testDuration: 1s",
                "settleTimeout: 2s");

        Totals totals = result.totals();
        assertThat(totals.acknowledged() + totals.unsent()).isEqualTo(500);
        assertThat(List.of(totals.lost(), totals.duplicated())).containsExactly(1L, 1L);
        assertThat(result.workers().values())
                .extracting(worker -> worker.summary().getOrDefault("publish.count", 0.0))
                .satisfiesExactly(
                        count -> assertThat(count).isBetween(300.0 - totals.unsent(), 300.0),
                        count -> assertThat(count).isBetween(200.0 - totals.unsent(), 200.0),
                        count -> assertThat(count).isZero(),
                        count -> assertThat(count).isZero());
        assertThat(system.topics).isEmpty();
    }

    @Test
    void streamsKeepTheirRatesAndAccountsAcrossHosts() throws Exception {
        RunResult result = run(
                Hosts.fleet(hosts.start().port(), hosts.start().port()),
                "testDuration: 1s",
                "streams: {a: {producerRate: 20}, b: {producerRate: 500, subscriptionsPerTopic: 2}, c: {producerRate: 4000}}");

        assertThat(result.status()).as(result.failure()).isEqualTo(Status.COMPLETED);
        assertThat(result.totals().streams().values())
                .extracting(totals -> totals.acknowledged() + totals.unsent())
                .containsExactly(20L, 500L, 4000L);
        Totals b = result.totals().streams().get("b");
        assertThat(b.received()).isPositive().isEqualTo(2 * b.acknowledged());
        assertThat(system.topics).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClockThatIsOffLeavesEndToEndLatencyAloneAndIsReported(boolean stamped) throws Exception {
        system.latencyNanos = number -> 20_000_000;
        Clock ahead = new SkewedClock(Duration.ofHours(3), Duration.ofMillis(50), 0);

        RunResult result = run(
                Hosts.fleet(
                        hosts.start().port(), hosts.start(Limits.DEFAULT, ahead).port()),
                "stampMessages: " + stamped,
                "testDuration: 1s");

        WorkerResult.Offset offset = result.workers().get("worker-1").clock();
        assertThat(offset.wallOffsetMs()).isCloseTo(50, within(offset.uncertaintyMs() + 0.1));
        // Acknowledgement and delivery come together, so the producer's own clock gives the truth.
        assertThat(result.summary().get(stamped ? "endToEnd.minMs" : "endToEndByTimestamp.minMs"))
                .isCloseTo(result.summary().get("publish.minMs"), within(offset.uncertaintyMs() + 3));
        assertThat(Lab.check(result, "clocks").detail()).contains("worker-1 is", "ms ahead of the coordinator");
    }

    @Test
    void aKilledLeadEndsTheRunWithItsSamplesAndASurvivorDeletesTheTopics() throws Exception {
        WorkerServer doomed = hosts.start();
        int survivor = hosts.start().port();
        afterFirstInterval = doomed::close;

        RunResult result = run(Hosts.fleet(doomed.port(), survivor), "testDuration: 10m");

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failure()).contains("on worker-0", "connection to it was lost");
        assertThat(result.summary()).containsKey("publish.rate");
        assertThat(system.topics).isEmpty();
        assertThat(warnings).isEmpty();
        assertGoodRunOn(survivor);
    }

    @Test
    void aPartitionedWorkerEndsTheRunAndStopsItsOwnLoad() throws Exception {
        int near = hosts.start().port();
        int far = hosts.start(IMPATIENT, Clock.SYSTEM).port();
        try (Relay network = new Relay(far)) {
            afterFirstInterval = network::partition;

            RunResult result = run(Hosts.fleet(near, network.port()), "testDuration: 10m");

            assertThat(result.status()).isEqualTo(Status.FAILED);
            assertThat(result.failure()).contains("on worker-1", "has not answered for 3s");
            assertThat(result.summary()).containsKey("publish.rate");
            assertThat(warnings).as("no clean-up step waited for it").isEmpty();
            await().until(() -> system.openClients.get() == 0);
        }
        assertGoodRunOn(near, far);
    }

    @Test
    void aCommandRepeatedStraightAfterTheCoordinatorDiedWaitsForTheWorkerToStop() throws Exception {
        int port = hosts.start(IMPATIENT, Clock.SYSTEM).port();
        try (Relay coordinator = new Relay(port)) {
            afterFirstInterval = coordinator::close;
            assertThat(run(Hosts.fleet(coordinator.port()), "testDuration: 10m").status())
                    .isEqualTo(Status.FAILED);
        }
        assertGoodRunOn(port);
    }

    @Test
    void heartbeatsKeepAWorkerThroughALongSetUp() throws Exception {
        Worker worker = Hosts.worker("a", hosts.start(IMPATIENT, Clock.SYSTEM).port());
        worker.claim();
        worker.execute(new io.openmessaging.benchmark.worker.RunCommand.Open(system.driverFile()));

        // A like worker, claimed later and then cut off, is free again only after the limit on silence.
        int other = hosts.start(IMPATIENT, Clock.SYSTEM).port();
        try (Relay network = new Relay(other)) {
            Hosts.worker("b", network.port()).claim();
        }
        Worker successor = Hosts.worker("c", other);
        successor.claim();
        successor.release();

        assertThat(worker.execute(new MessagingCommand.TopicPrefix())).isEqualTo("planted");
        worker.release();
    }

    @Test
    void aWorkersErrorNamesHostAndCauseAndLeavesItUsable() throws Exception {
        int[] ports = {hosts.start().port(), hosts.start().port()};

        RunResult result =
                run(Hosts.fleet(ports), system.driverFile().with("driverClass", PickyDriver.class.getName()));

        assertThat(result.failure()).containsPattern("creating producers on worker-0 failed: .*linger.ms");
        assertGoodRunOn(ports);
    }

    @Test
    void anotherCoordinatorCanNeitherTakeNorStopARunAndBrokenConnectionsLoseNothing() throws Exception {
        int port = hosts.start(IMPATIENT, Clock.SYSTEM).port();
        List<Object> attempts = new ArrayList<>();
        try (Relay network = new Relay(port)) {
            afterFirstInterval = () -> {
                network.reset();
                attempts.add(org.assertj.core.api.Assertions.catchThrowable(() -> run(Hosts.fleet(port))));
                org.assertj.core.api.Assertions.assertThatNoException()
                        .isThrownBy(() -> attempts.add(
                                Hosts.call(port, "POST /stop-all", "").statusCode()));
            };

            RunResult first = run(Hosts.fleet(network.port()), "testDuration: 1s");

            assertThat(first.status()).as(first.failure()).isEqualTo(Status.COMPLETED);
            assertThat(first.totals().received() + first.totals().unsent()).isEqualTo(500);
        }
        assertThat((Throwable) attempts.get(0))
                .isInstanceOf(PreflightException.class)
                .hasMessageContaining("busy");
        assertThat(attempts.get(1)).isEqualTo(409);
    }

    @Test
    void aMonitorBesideLocalLoadTakesNoLoadAndIsNotTheGenerator() throws Exception {
        RunResult result = run(Workers.local(Clock.SYSTEM)
                .withMonitors(List.of(monitor(hosts.start().port()))));

        assertThat(result.status()).as(result.failure()).isEqualTo(Status.COMPLETED);
        assertThat(result.environment().hosts()).containsKeys("local", "broker-1");
        assertThat(result.workers().get("broker-1").role()).isEqualTo("broker");
        assertThat(result.workers().get("broker-1").summary()).doesNotContainKeys("publish.rate", "generator.cpuNanos");
        assertThat(Lab.check(result, "clocks").verdict()).isEqualTo(Check.Verdict.PASS);
    }

    @Test
    void aDeadMonitorCostsOnlyItsOwnFiguresAndIsTakenBackWhenItReturns() throws Exception {
        WorkerServer watched = hosts.start();
        int port = watched.port();
        Workers workers = Hosts.fleet(hosts.start().port()).withMonitors(List.of(monitor(port)));
        afterFirstInterval = watched::close;

        for (String when : List.of("reading samples", "connecting")) {
            RunResult result = run(workers);

            assertThat(result.status()).as(result.failure()).isEqualTo(Status.COMPLETED);
            assertThat(result.totals().received()).isPositive();
            assertThat(Lab.check(result, "clocks").verdict()).isEqualTo(Check.Verdict.PASS);
            assertThat(result.environment().toString()).contains("lost monitors", when + " on broker-1");
            assertThat(warnings)
                    .singleElement()
                    .asString()
                    .contains(when + " on broker-1", "goes on without this monitor");
            warnings.clear();
        }

        hosts.start(
                new Access(InetAddress.getLoopbackAddress(), port, 0, null, null, null), Limits.DEFAULT, Clock.SYSTEM);
        assertThat(run(workers).environment().hosts()).containsKey("broker-1");
        assertThat(warnings).isEmpty();
    }

    /** Its connections stay open and new ones are accepted, as with a stopped process. */
    @Test
    @Tag("long")
    void aMonitorThatHangsCostsOnlyItsOwnFiguresInThisRunAndTheNext() throws Exception {
        try (Relay network = new Relay(hosts.start().port())) {
            Workers workers = Hosts.fleet(hosts.start().port()).withMonitors(List.of(monitor(network.port())));
            afterFirstInterval = network::partition;

            for (String when : List.of("reading samples", "connecting")) {
                RunResult result = run(workers, "testDuration: 1s");

                assertThat(result.status()).as(result.failure()).isEqualTo(Status.COMPLETED);
                assertThat(result.totals().received() + result.totals().unsent())
                        .isEqualTo(500);
                assertThat(result.phases()).last().extracting(Phase::seconds).isEqualTo(1.0);
                assertThat(Lab.check(result, "clocks").verdict()).isEqualTo(Check.Verdict.PASS);
                assertThat(result.environment().toString()).contains("lost monitors", when + " on broker-1");
                assertThat(warnings).singleElement().asString().contains("goes on without this monitor");
                warnings.clear();
            }
        }
    }

    @Test
    void aMonitorThatDiesDuringSetUpIsGivenUpButOneThatRefusesStopsTheRun() throws Exception {
        WorkerServer watched = hosts.start();
        Workers workers = Workers.local(Clock.SYSTEM).withMonitors(List.of(monitor(watched.port())));
        try (Fleet fleet = new Fleet(workers, warnings::add)) {
            fleet.claim();
            watched.close();

            assertThat(fleet.onEveryHost("comparing clocks", Fleet.BRIEF, Worker::readClock))
                    .containsOnlyKeys("local");
            assertThat(warnings).singleElement().asString().contains("comparing clocks on broker-1");
        }

        Workers wrongPort = Workers.local(Clock.SYSTEM)
                .withMonitors(List.of(monitor(hosts.start().statsPort())));
        assertThatThrownBy(() -> run(wrongPort)).hasMessageContaining("stats port");
    }

    @Test
    void aBrokersMonitorGivesTheDriversEvidenceAndItsLossIsUnknown() throws Exception {
        WorkerServer watched = hosts.start();
        Workers workers = Workers.local(Clock.SYSTEM).withMonitors(List.of(monitor(watched.port())));
        Settings driver = system.driverFile().with("driverClass", WitnessedDriver.class.getName());

        RunResult seen = run(workers, driver);
        assertThat(Lab.check(seen, "transport")).isEqualTo(Check.warn("transport", "seen for planted"));
        assertThat(seen.spec().placement().variant()).isEqualTo("planted (ran as TCP)");
        assertThat(seen.spec().labels()).containsEntry("ranAs", "TCP");

        afterFirstInterval = watched::close;
        assertThat(Lab.check(run(workers, driver), "transport").verdict()).isEqualTo(Check.Verdict.UNKNOWN);
        assertThat(Lab.check(run(workers, driver), "transport").verdict())
                .as("dead from the start")
                .isEqualTo(Check.Verdict.UNKNOWN);
    }

    /** Refuses a client property, as Kafka's clients do: only when a client is made. */
    public static final class PickyDriver implements BenchmarkDriver {
        @Override
        public void initialize(File file, StatsLogger stats) {}

        @Override
        public String getTopicNamePrefix() {
            return "picky";
        }

        @Override
        public CompletableFuture<Void> createTopic(String topic, int partitions) {
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
            throw new IllegalArgumentException("Invalid value soon for configuration linger.ms");
        }

        @Override
        public CompletableFuture<BenchmarkConsumer> createConsumer(
                String topic, String name, ConsumerCallback callback) {
            return CompletableFuture.completedFuture(() -> {});
        }

        @Override
        public void close() {}
    }
}
