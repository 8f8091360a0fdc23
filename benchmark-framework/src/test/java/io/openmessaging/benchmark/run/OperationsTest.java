package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.planted.Lab.check;
import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedOperations;
import io.openmessaging.benchmark.planted.SteppedClock;
import io.openmessaging.benchmark.planted.SteppedWorker;
import io.openmessaging.benchmark.report.terminal.Listeners;
import io.openmessaging.benchmark.report.terminal.OperationLines;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.Worker;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperationsTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(output, true, StandardCharsets.UTF_8);

    private RunResult run(int workers, String keys) throws InterruptedException {
        SteppedClock clock = new SteppedClock();
        PlantedOperations.clock = clock;
        PlantedOperations.EVENTS.clear();
        List<Worker> fleet = IntStream.range(0, workers)
                .<Worker>mapToObj(i -> new SteppedWorker("worker-" + i, clock))
                .toList();
        Map<String, Object> workload =
                new HashMap<>(Map.of("operation", "call", "callTime", "100ms", "testDuration", "0s"));
        workload.putAll(Settings.parse("{" + keys + "}").asMap());
        List<String> lines = workload.entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .toList();
        return new Runner(
                        clock,
                        Workers.split(fleet, false),
                        Listeners.of(new Terminal(out, false), new OperationLines(out)))
                .run(Lab.spec(PlantedOperations.FILE, lines.toArray(String[]::new)), folder);
    }

    @Test
    void iterationsAreSharedExactlyAndDeletedAfterTheLastClose() throws InterruptedException {
        RunResult result = run(2, "iterations: 61, concurrency: 4");

        assertThat(result.totals()).isEqualTo(Totals.ofOperations(61, 0, 0, 0));
        assertThat(PlantedOperations.EVENTS)
                .containsExactlyInAnyOrder("closed after 31", "closed after 30", "deleted")
                .endsWith("deleted");
        assertThat(result.summary().get("completed.rate")).isCloseTo(61 / 0.8, withinPercentage(1));
        assertThat(check(result, "errors").verdict()).isEqualTo(PASS);
        assertThat(result.check("delivery")).isEmpty();
        assertThat(output.toString(StandardCharsets.UTF_8))
                .contains("calls on 2 workers", "fetch avg 100 ms, min 100", "(61 samples)")
                .doesNotContain("errors check failed");
    }

    @Test
    void untimedWorkIsInNeitherLatencyNorTransferSpeed() throws InterruptedException {
        Map<String, Double> summary = run(1, "iterations: 10, setUpTime: 400ms").summary();

        assertThat(summary.get("fetch.maxMs")).isCloseTo(100, withinPercentage(1));
        assertThat(summary.get("fetch.MiBps")).isCloseTo(10, withinPercentage(1));
        assertThat(summary.get("sustained.MiBps")).isCloseTo(2, withinPercentage(1));
    }

    @Test
    void aWarmUpIsLeftOutAndTheLastOperationsAreWaitedFor() throws InterruptedException {
        RunResult result = run(1, "warmupDuration: 1s, testDuration: 2s, callTime: 300ms, concurrency: 2");

        assertThat(result.summary()).containsEntry("fetch.count", 14.0);
        assertThat(result.totals()).isEqualTo(Totals.ofOperations(22, 0, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"testDuration: 5s", "iterations: 150"})
    void aRateThatTheLanesCanKeepPasses(String length) throws InterruptedException {
        RunResult result = run(2, length + ", rate: 30, concurrency: 2");

        assertThat(result.totals().acknowledged()).isEqualTo(150);
        assertThat(result.summary().get("fetch.maxMs")).isCloseTo(100, withinPercentage(1));
        assertThat(check(result, "rate").verdict()).isEqualTo(PASS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"testDuration: 5s", "iterations: 100"})
    void aRateBeyondTheLanesShowsItsQueueInTheLatency(String length) throws InterruptedException {
        RunResult result = run(1, length + ", rate: 20");

        Map<String, Double> summary = result.summary();
        double dropped = (double) result.totals().unsent();
        assertThat(summary).containsEntry("fetch.missing", dropped).containsEntry("operations.dropped", dropped);
        assertThat(summary.get(dropped > 0 ? "fetch.maxMs.atLeast" : "fetch.maxMs"))
                .isGreaterThan(2500);
        assertThat(summary.get("service.fetch.p50Ms")).isCloseTo(100, withinPercentage(1));
        assertThat(result.totals().sent() + result.totals().unsent()).isEqualTo(100);
        assertThat(check(result, "rate").verdict()).isEqualTo(WARN);
    }

    @Test
    void aFailedOperationCountsAgainstItsLatencies() throws InterruptedException {
        RunResult result = run(1, "iterations: 20, failEvery: 5");

        assertThat(result.summary())
                .containsEntry("fetch.count", 16.0)
                .containsEntry("fetch.missing", 4.0)
                .containsKeys("fetch.p50Ms", "fetch.p95Ms.atLeast")
                .doesNotContainKeys("fetch.p95Ms", "fetch.avgMs");
        assertThat(check(result, "errors").verdict()).isEqualTo(FAIL);
        assertThat(check(result, "errors").detail()).contains("4 of 20", "4 x planted failure");
        assertThat(output.toString(StandardCharsets.UTF_8))
                .contains("fetch avg at least", "(16 samples, 4 missing)", "NOT VALID: the errors check failed");
    }

    @ParameterizedTest
    @CsvSource({"warm-up, FAIL", "retried GET, WARN"})
    void errorsBeforeTheLoadAreKept(String activity, Check.Verdict verdict) throws InterruptedException {
        Check errors = check(run(1, "iterations: 1, warmUpError: " + activity), "errors");

        assertThat(errors.verdict()).isEqualTo(verdict);
        assertThat(errors.detail()).contains(activity + ": 1 x HTTP 503");
    }

    @ParameterizedTest
    @CsvSource({"failEvery: 1, they fail with planted failure", "callTime: 1h, raise stallTimeout"})
    void aRunThatCompletesNothingEndsWithItsCause(String fault, String cause) throws InterruptedException {
        RunResult result = run(1, "testDuration: 1h, stallTimeout: 3s, " + fault);

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failure()).contains("no operation completed for 3s", cause);
        assertThat(PlantedOperations.EVENTS).endsWith("deleted");
    }

    @Test
    void backgroundWorkKeepsItsPeriodAndIsNoOperation() throws InterruptedException {
        RunResult result = run(1, "testDuration: 4s, backgroundPeriod: 1s");

        assertThat(result.summary()).containsEntry("upload.count", 4.0).doesNotContainKey("upload.missing");
        assertThat(result.totals().sent()).isEqualTo(40);
    }

    @Test
    void eachWorkerTakesATestOnceAndEveryCheckGetsALine() throws InterruptedException {
        RunResult result = run(2, "operation: exam");
        new Terminal(out, false).summarise(Findings.of(List.of(result)));

        assertThat(result.totals().acknowledged()).isEqualTo(2);
        assertThat(result.checks()).extracting(Check::name).containsExactly("errors", "first", "second");
        assertThat(output.toString(StandardCharsets.UTF_8))
                .contains("pass     first: as promised", "fail     second: worker-1: planted")
                .doesNotContain(" ms");
    }
}
