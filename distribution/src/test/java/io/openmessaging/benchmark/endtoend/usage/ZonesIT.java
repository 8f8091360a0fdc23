package io.openmessaging.benchmark.endtoend.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.endtoend.Launch;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.usage.UsageFigures;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three zones, three replicas and three groups, against the arithmetic and against the kernel's count. */
@Tag("long")
class ZonesIT {
    private static final String DRIVER = """
            driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver
            replicationFactor: 3
            producerConfig: {linger.ms: 100, batch.size: 65536, partitioner.adaptive.partitioning.enable: false}
            """;
    private static final String TRAFFIC = "partitionsPerTopic: 3, messageSize: 4KiB, producerRate: 2MiB/s";
    private static final String TIMES = " --warmup 3s --duration 8s ";

    @TempDir
    Path folder;

    @Test
    void followersAndThenRackAwareProducersLeaveOnlyReplication() throws Exception {
        Files.writeString(folder.resolve("kafka.yaml"), DRIVER + """
                embedded:
                  zones: 3
                  heap: 384M
                  brokerConfig: replica.selector.class=org.apache.kafka.common.replica.RackAwareReplicaSelector
                """);
        Files.writeString(
                folder.resolve("load.yaml"),
                "{" + TRAFFIC + ", producersPerTopic: 3, subscriptionsPerTopic: 3, consumerPerSubscription: 1}");
        try (Launch launch = new Launch(
                folder,
                "--embedded -d kafka.yaml --sweep driver.producerConfig.partitioner.rack.aware=false,true" + TIMES
                        + "load.yaml")) {
            List<RunResult> runs = launch.assertExits(0).results();

            assertThat(runs).hasSize(2).allSatisfy(run -> {
                boolean rackAware = run.placement().swept().containsValue("true");
                assertClose(
                        "followers, rack-aware " + rackAware,
                        figure(run, Names.CROSS_ZONE_PER_BYTE),
                        rackAware ? 2 : 2 + 2.0 / 3);
                assertClose("on disk", rate(run, Usage.DISK), 3 * rate(run, Usage.WRITTEN));
            });
        }
    }

    @Test
    void workersInZonesCountWhatTheKernelCountsWithAndWithoutACodec() throws Exception {
        List<Integer> ports = FreePorts.find(2);
        try (Launch producer = worker(ports.get(0));
                Launch consumer = worker(ports.get(1));
                Service kafka = new EmbeddedKafkaProvider()
                        .start(
                                Settings.parse(
                                        "{brokers: 3, heap: 384M, racks: [a, b, c], jmxPassword: only-for-this-test}"),
                                folder)) {
            Files.writeString(
                    folder.resolve("kafka.yaml"),
                    DRIVER + """
                    commonConfig: {bootstrap.servers: '%s'}
                    jmx: [%s]
                    jmxUsername: benchmark
                    jmxPassword: only-for-this-test
                    """.formatted(kafka.address(), kafka.facts().get("jmx")));
            Files.writeString(
                    folder.resolve("workers.yaml"),
                    "workers: [{url: '127.0.0.1:%d', zone: a}, {url: '127.0.0.1:%d', zone: b}]"
                            .formatted(ports.get(0), ports.get(1)));
            Files.writeString(folder.resolve("plain.yaml"), "{" + TRAFFIC + ", subscriptionsPerTopic: 3}");
            Files.writeString(folder.resolve("codec.yaml"), """
                    streams:
                      zstd: {%1$s, payloadFormat: json, driver: {producerConfig: {compression.type: zstd}}}
                      lz4: {%1$s, payloadFormat: json, driver: {producerConfig: {compression.type: lz4}, groupType: share}}
                    """.formatted(
                            TRAFFIC.replace("2MiB", "1MiB") + ", subscriptionsPerTopic: 1"));
            SocketLog kernel = watch(kafka, producer, consumer);
            await().atMost(Launch.PATIENCE)
                    .until(() ->
                            !producer.output().isBlank() && !consumer.output().isBlank());

            try (Launch launch =
                    new Launch(folder, "-d kafka.yaml -wf workers.yaml" + TIMES + "plain.yaml codec.yaml")) {
                await().atMost(Launch.PATIENCE.multipliedBy(2))
                        .pollInterval(Duration.ofMillis(300))
                        .until(() -> {
                            kernel.read();
                            return !launch.process().isAlive();
                        });
                List<RunResult> runs = launch.assertExits(0).results();

                assertThat(runs).hasSize(2);
                Map<Metric, Set<Long>> processes = Map.of(
                        Usage.CROSS_ZONE_PRODUCE, Set.of(producer.process().pid()),
                        Usage.CROSS_ZONE_CONSUME, Set.of(consumer.process().pid()),
                        Usage.CROSS_ZONE_REPLICATE, Set.copyOf(kafka.processes().values()));
                for (int i = 0; i < runs.size(); i++) {
                    assertAgree(runs.get(i), launch.find(RunFiles.HISTOGRAMS).get(i), kernel, processes);
                }
            }
        }
    }

    private static void assertAgree(RunResult run, Path histograms, SocketLog kernel, Map<Metric, Set<Long>> processes)
            throws IOException {
        double loadStart = loadStartSeconds(histograms);
        Phase measured = run.measuredPhases().get(0);
        long from = Math.round(1e3 * (loadStart + measured.startSeconds()));
        long to = Math.round(1e3 * (loadStart + measured.endSeconds()));
        processes.forEach((counter, pids) -> {
            assertThat(UsageFigures.isDerived(run, counter)).as(counter.name()).isFalse();
            assertClose(
                    run.placement().workload() + " " + counter.name(),
                    rate(run, counter),
                    kernel.crossingMiBps(pids, from, to));
        });
        if (run.streams().isEmpty()) {
            assertClose("from leaders", figure(run, Names.CROSS_ZONE_PER_BYTE), 2.0 / 3 + 2 + 3 * 2.0 / 3);
        } else {
            assertThat(rate(run, Usage.WRITTEN)).isLessThan(0.6 * figure(run, Names.PUBLISH_MIBPS));
        }
    }

    private static SocketLog watch(Service kafka, Launch producer, Launch consumer) {
        Map<Long, String> byPid = new HashMap<>(
                Map.of(producer.process().pid(), "a", consumer.process().pid(), "b"));
        Map<Integer, String> byPort = new HashMap<>();
        List<String> addresses = List.of(kafka.address().split(",", -1));
        for (int i = 0; i < addresses.size(); i++) {
            String zone = List.of("a", "b", "c").get(i);
            byPid.put(kafka.processes().get("broker-" + (i + 1)), zone);
            byPort.put(Integer.valueOf(addresses.get(i).replaceFirst(".*:", "")), zone);
        }
        return new SocketLog(byPid, byPort);
    }

    private Launch worker(int port) throws IOException {
        return new Launch(
                Files.createDirectory(folder.resolve("worker-" + port)),
                "benchmark-worker",
                "-sp 0 -p " + port,
                Map.of());
    }

    /** By the wall clock. */
    static double loadStartSeconds(Path histograms) throws IOException {
        try (HistogramLogReader log = new HistogramLogReader(histograms.toFile())) {
            log.nextIntervalHistogram();
            return log.getStartTimeSec();
        }
    }

    private static double rate(RunResult run, Metric counter) {
        return figure(run, UsageFigures.rateOf(counter));
    }

    private static double figure(RunResult run, String name) {
        assertThat(run.summary()).containsKey(name);
        return run.summary().get(name);
    }

    static void assertClose(String what, double ours, double expected) {
        System.out.printf("%s: %.3f, against %.3f%n", what, ours, expected);
        assertThat(ours).as(what).isPositive().isCloseTo(expected, withinPercentage(5));
    }
}
