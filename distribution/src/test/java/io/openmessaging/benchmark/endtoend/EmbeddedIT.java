package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However an embedded run ends, its samples stay, and its brokers and their data go. */
class EmbeddedIT {
    private static final String LONG =
            "--embedded --set driver.replicationFactor=1 -d driver-kafka/kafka-throughput.yaml --warmup 0 --duration 10m workloads/quickstart.yaml";

    @TempDir
    Path folder;

    @Test
    void aBrokerKilledHalfWayFailsTheRunWithItsSamples() throws Exception {
        try (Launch launch = new Launch(folder, LONG)) {
            RunResult running = launch.awaitMeasured(1);
            broker(running).destroyForcibly();

            RunResult result = launch.assertExits(1).results().get(0);
            assertThat(result.status()).isEqualTo(Status.FAILED);
            assertThat(result.failure()).containsIgnoringCase("broker");
            assertThat(result.summary().get("publish.count"))
                    .isGreaterThanOrEqualTo(running.summary().get("publish.count"));
            assertThat(launch.temporary()).isEmptyDirectory();
        }
    }

    @Test
    void aKilledCommandLeavesItsSamplesAndNoBroker() throws Exception {
        try (Launch launch = new Launch(folder, LONG)) {
            ProcessHandle broker = broker(launch.awaitMeasured(1));
            launch.process().destroyForcibly();

            RunResult result = launch.assertExits(137).results().get(0);
            assertThat(result.status()).isEqualTo(Status.RUNNING);
            assertThat(result.timeline().series().get("publish.rate")).isNotEmpty();
            // An orphan that has ended may stay in the process table, but without its command.
            await().atMost(Launch.PATIENCE).until(() -> broker.info().command().isEmpty());
            await().atMost(Launch.PATIENCE)
                    .until(() -> launch.temporary().toFile().list().length == 0);
        }
    }

    private static ProcessHandle broker(RunResult run) {
        return ProcessHandle.of(Long.parseLong(
                        run.environment().facts().get("embedded kafka").get("broker.pids")))
                .orElseThrow();
    }
}
