package io.openmessaging.benchmark.endtoend.usage;

import static io.openmessaging.benchmark.endtoend.usage.ZonesIT.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.openmessaging.benchmark.endtoend.Launch;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.usage.UsageFigures;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a tiered run says that it asked of the store, against MinIO's own count. */
@Tag("long")
class StoreUsageIT {
    private static final String SECRET = "only-for-this-test";

    @Test
    void requestsAndStoredBytesAreThoseThatTheStoreCounted(@TempDir Path folder) throws Exception {
        assumeTrue(
                new ProcessBuilder("sh", "-c", "command -v minio").start().waitFor() == 0
                        || System.getenv("BROKERLAB_REQUIRE_MINIO") != null,
                "minio is not on the PATH");
        String address = FreePorts.HOST + ":" + FreePorts.find(1).get(0);
        Files.writeString(folder.resolve("tiered.yaml"), """
                driverClass: io.openmessaging.benchmark.driver.tiered.kafka.TieredKafkaDriver
                replicationFactor: 1
                topicConfig: segment.bytes=1048576
                embedded: {heap: 512M, realStore: true}
                store: {endpoint: 'http://%s', bucket: kafka, accessKey: tester, secretKey: %s}
                """.formatted(address, SECRET));
        Process minio = startMinio(folder, address);
        try {
            await().atMost(Launch.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> !get(address, "health/cluster").startsWith("<"));
            try (Launch launch = new Launch(
                    folder,
                    "--embedded -d tiered.yaml --warmup 0s --duration 2s --set partitionsPerTopic=1 --set producerRate=4MiB/s"
                            + " --set consumerBacklogSize=24MiB --set drainProducerRate=0 workloads/tiered-cold-read.yaml")) {
                NavigableMap<Double, String> byTime = new TreeMap<>();
                await().atMost(Launch.PATIENCE.multipliedBy(2)).until(() -> {
                    byTime.put(System.currentTimeMillis() / 1e3, get(address, "metrics/v3/api/requests"));
                    return !launch.process().isAlive();
                });
                RunResult run = launch.assertExits(0).results().get(0);

                // The brokers go on uploading after the run's end.
                String counts = byTime.ceilingEntry(ZonesIT.loadStartSeconds(
                                        launch.find(RunFiles.HISTOGRAMS).get(0))
                                + seconds(run))
                        .getValue();
                assertClose("PUTs", total(run, Usage.PUTS), count(counts, "total{name=\"PutObject\""));
                assertClose("GETs", total(run, Usage.GETS), count(counts, "total{name=\"GetObject\""));
                assertClose("MiB stored", total(run, Usage.STORE), count(counts, "traffic_received_bytes") / (1 << 20));
                assertClose("segments, each with four indexes", total(run, Usage.SEGMENTS), total(run, Usage.PUTS) / 5);
                assertClose("MiB tiered", total(run, Usage.TIERED), total(run, Usage.WRITTEN));
                assertThat(UsageFigures.isDerived(run, Usage.STORE)).isFalse();
                assertThat(run.summary()).doesNotContainKey(UsageFigures.rateOf(Usage.CROSS_ZONE_PRODUCE));
                assertThat(UsageFigures.whyUnmeasured(run, Usage.CROSS_ZONE_PRODUCE)
                                .orElseThrow())
                        .contains("embedded.zones");
            }
        } finally {
            minio.destroyForcibly().onExit().join();
        }
    }

    private static double total(RunResult run, Metric counter) {
        assertThat(run.summary()).containsKey(UsageFigures.rateOf(counter));
        return run.summary().get(UsageFigures.rateOf(counter)) * seconds(run);
    }

    /** All of this run is measured. */
    private static double seconds(RunResult run) {
        return run.measuredPhases().stream().mapToDouble(Phase::seconds).sum();
    }

    private static double count(String counts, String name) {
        return counts.lines()
                .filter(line -> line.startsWith("minio_api_requests_" + name))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private static String get(String address, String path) throws IOException {
        try (InputStream body = URI.create("http://" + address + "/minio/" + path)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static Process startMinio(Path folder, String address) throws IOException {
        // A folder that is there at the start is a bucket.
        Path data = Files.createDirectories(folder.resolve("data/kafka")).getParent();
        ProcessBuilder server = new ProcessBuilder(
                        "minio",
                        "server",
                        "--quiet",
                        "--address",
                        address,
                        "--certs-dir",
                        folder + "/certs",
                        data.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("minio.log").toFile());
        server.environment()
                .putAll(Map.of(
                        "MINIO_ROOT_USER",
                        "tester",
                        "MINIO_ROOT_PASSWORD",
                        SECRET,
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_BROWSER",
                        "off",
                        "MINIO_PROMETHEUS_AUTH_TYPE",
                        "public"));
        return server.start();
    }
}
