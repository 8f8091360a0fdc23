package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The wire client under the whole engine, over TLS, with a SASL session that expires several times. */
@Tag("long")
class WireStreamsIT {
    private static final String WORKLOAD = """
            warmupDuration: 0s
            testDuration: 4s
            streams:
              keyed:
                {messageSize: 2000, randomBytesRatio: 0.5, keyDistributor: ZIPF, partitionsPerTopic: 3, producerRate: 2000,
                 producersPerTopic: 3, subscriptionsPerTopic: 1, driver: {producerConfig: {compression.type: lz4}}}
              mixed:
                {messageSizeDistribution: {100: 3, 900: 1}, headers: {source: checkout}, producerRate: 1000,
                 subscriptionsPerTopic: 1}
              json:
                {payloadFormat: json, messageSize: 300, keyDistributor: RANDOM_NANO, tombstoneRatio: 0.2, producerRate: 500,
                 subscriptionsPerTopic: 1, driver: {producerConfig: {compression.type: zstd}}}
            """;

    @Test
    void everyKindOfMessageArrivesWholeAndIsCountedAtItsSize(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("streams.yaml"), WORKLOAD);
        Files.writeString(
                folder.resolve("wire.yaml"),
                SecuredBroker.shared()
                        .driverFile(SecuredBroker.PASSWORD)
                        .with("client", "wire")
                        .toYaml());

        try (Launch launch =
                new Launch(folder, "benchmark", "-d wire.yaml streams.yaml", Map.of("BENCHMARK_TIMEOUT_FACTOR", "5"))) {
            RunResult result = launch.assertExits(0).results().get(0);

            assertThat(result.totals().received())
                    .isPositive()
                    .isEqualTo(result.totals().sent());
            assertThat(result.checks())
                    .anyMatch(check -> check.name().equals("delivery") && check.verdict() == Check.Verdict.PASS);
            assertThat(result.summary())
                    .as("no connection was lost when its session expired")
                    .hasEntrySatisfying(
                            "wire.retries", retries -> assertThat(retries).isZero());
            for (String side : List.of("publish", "consume")) {
                double bytes = result.figure(side + ".MiBps@mixed").orElseThrow() * (1 << 20);
                assertThat(bytes / result.figure(side + ".rate@mixed").orElseThrow())
                        .isBetween(260.0, 340.0);
            }
            assertThat(result.figure("producer.compressionRatio").orElseThrow())
                    .as("nine tenths of the bytes are halved")
                    .isBetween(0.5, 0.65);
        }
    }
}
