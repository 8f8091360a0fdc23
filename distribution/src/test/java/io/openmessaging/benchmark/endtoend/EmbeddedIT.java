package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 2"})
    void runsShareABrokerUnlessTheyAskForFreshOnes(boolean fresh, int brokers) throws Exception {
        String twice = LONG.replace("10m", "1s") + " --repeats 2 --set producerRate=100";
        try (Launch launch = new Launch(folder, twice + " --set driver.embedded.fresh=" + fresh)) {
            List<RunResult> runs = launch.assertExits(0).results();

            assertThat(runs.stream().map(EmbeddedIT::brokerPid).distinct()).hasSize(brokers);
            assertThat(runs).hasSize(2).allMatch(run -> run.totals().received() == 100);
            assertThat(launch.temporary()).isEmptyDirectory();
        }
    }

    private static ProcessHandle broker(RunResult run) {
        return ProcessHandle.of(brokerPid(run)).orElseThrow();
    }

    private static long brokerPid(RunResult run) {
        return Long.parseLong(run.environment().facts().get("embedded kafka").get("broker.pids"));
    }
}
