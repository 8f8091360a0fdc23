package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class SteeredRunIT {
    private static final Pattern LISTENING = Pattern.compile("http://[\\w.]+:\\d+");

    @TempDir
    Path folder;

    @Test
    void aRunSteeredOnTwoWorkersHasAPhaseAtEachRateLosesNothingAndIsRepeatedByItsCommand() throws Exception {
        Path results = folder.resolve("run/out");
        try (Launch one = new Launch(in("one"), "benchmark-worker", "-p 0 -sp 0", Map.of());
                Launch two = new Launch(in("two"), "benchmark-worker", "-p 0 -sp 0", Map.of());
                Launch launch = new Launch(
                        in("run"),
                        "--embedded -d driver-kafka/kafka-throughput.yaml --set driver.replicationFactor=1 -w "
                                + url(one) + "," + url(two) + " --warmup 3s --duration 10m --results out"
                                + " --set producerRate=1000 workloads/quickstart.yaml")) {
            launch.awaitMeasured(2000);
            assertThat(steer(results, "--set producerRate=fast", 2)).contains("Nothing has changed");
            assertThat(steer(results, "--set producerRate=3000", 0)).contains("3,000 msg/s");
            await().atMost(Launch.PATIENCE)
                    .until(() -> Files.readString(launch.find(RunFiles.SAMPLES).get(0))
                                    .lines()
                                    .filter(line -> line.contains("\"step 2\""))
                                    .count()
                            >= 2);
            steer(results, "--end", 0);
            RunResult steered = launch.assertExits(0).results().get(0);
            assertTwoPhasesAndNoLoss(steered);
            assertThat(steer(results, "--end", 2)).contains("no run is under way");

            // Launch splits at spaces, which YAML does not need after a quoted key.
            String command = String.join(" ", steered.spec().command())
                    .replaceAll("(\\w+): ", "\"$1\":")
                    .replace(", ", ",");
            try (Launch again = new Launch(in("again"), command)) {
                RunResult repeated = again.assertExits(0).results().get(0);
                assertTwoPhasesAndNoLoss(repeated);
                assertThat(repeated.spec().workload()).isEqualTo(steered.spec().workload());
                assertThat(repeated.completedAsPlanned()).isTrue();
            }
        }
    }

    private static void assertTwoPhasesAndNoLoss(RunResult run) {
        assertThat(run.workers()).hasSize(2);
        assertThat(run.measuredPhases()).extracting(Phase::targetRate).containsExactly(1000.0, 3000.0);
        assertThat(run.measuredPhases())
                .allSatisfy(phase -> assertThat(phase.amount(Names.SENT) / phase.seconds())
                        .isCloseTo(phase.targetRate(), withinPercentage(20)));
        assertThat(run.totals().lost()).isZero();
        assertThat(run.totals().received()).isEqualTo(run.totals().sent());
    }

    private String steer(Path results, String flags, int status) throws Exception {
        try (Launch steer = new Launch(in("steer"), "steer " + results + " " + flags)) {
            return steer.assertExits(status).output();
        }
    }

    private Path in(String name) throws IOException {
        return Files.createDirectories(folder.resolve(name));
    }

    private static String url(Launch worker) {
        return await().atMost(Launch.PATIENCE)
                .until(() -> LISTENING.matcher(worker.output()).results().findFirst(), Optional::isPresent)
                .orElseThrow()
                .group();
    }
}
