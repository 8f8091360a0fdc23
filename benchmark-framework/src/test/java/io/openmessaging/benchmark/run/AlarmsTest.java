package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Healthy runs raise no alarm, and the faults nearest to them still do. */
class AlarmsTest extends LabTest {
    private static final Set<String> JUDGED = Set.of("rate", "errors", "steady");

    @BeforeEach
    void leaveTheHostOut() {
        lab.probes = false;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "producerRate: 50",
                "testDuration: 3s",
                "messageCount: 700",
                "producerRate: max; messageCount: 700",
                "producersPerTopic: 0; prefill: 50000; testDuration: 0s",
                "consumerBacklogSize: 500000; testDuration: 2s",
                "testDuration: 8s; rateSchedule: [{at: 8s, rate: 900, ramp: true}]",
                "testDuration: 4s; rateSchedule: [{at: 1s, rate: 900}, {at: 2s, rate: 100}, {at: 3s, rate: 1500}]"
            })
    void aHealthyRunOfAnyShapeOnlyPasses(String keys) throws Exception {
        lab.system.capacity = second -> 5000;
        lab.system.readRate = 2000;
        lab.system.latencyNanos = number -> new SplittableRandom(number).nextLong(20, 60) * MILLI;

        assertHealthy(lab.run(keys.split("; ")));
    }

    @Test
    void acknowledgementsInBurstsAreNotSaturation() throws Exception {
        lab.system.latencyNanos = number -> (700 - number * 2 % 700) * MILLI;

        assertHealthy(lab.run("warmupDuration: 3s", "testDuration: 4s"));
    }

    @Test
    void aLateCutOfTheLastIntervalIsNotSaturation() throws Exception {
        RunResult result = changed(
                lab.run("testDuration: 3s"),
                tree -> tree.withObject("/phases/0/summary")
                        .put("publish.rate", 1500 / 3.6)
                        .put("consume.rate", 1500 / 3.6));

        assertHealthy(result);
    }

    @ParameterizedTest
    @CsvSource({"3s, 1", "3s, 0", "10s, 400"})
    void aSystemThatManagesNinetyFourPercentIsSaturated(String duration, int latencyMs) throws Exception {
        lab.system.capacity = second -> 470;
        lab.system.latencyNanos = number -> latencyMs * MILLI;

        assertCheck(lab.run("testDuration: " + duration), "rate", WARN, "saturated");
    }

    @Test
    void aQueueLeftFromTheWarmUpIsNamed() throws Exception {
        lab.system.capacity = second -> second < 2 ? 125 : 2000;

        assertCheck(lab.run("warmupDuration: 2s"), "rate", WARN, "queue left from the warm-up", "115%");
    }

    @Test
    void soIsOneThatTheConsumersLeft() throws Exception {
        lab.system.readRate = 1000;

        assertCheck(
                lab.run("warmupDuration: 2s", "warmupProducerRate: 1500"), "rate", WARN, "queue left from the warm-up");
    }

    @ParameterizedTest
    @CsvSource({"500, 1500, PASS", "5000, 15000, WARN", "15000, 5000, WARN"})
    void onlyALargeChangeOfLatencyIsDrift(long firstMicros, long laterMicros, String verdict) throws Exception {
        lab.system.latencyNanos = number -> (number < 500 ? firstMicros : laterMicros) * 1000;

        assertThat(lab.run("producerRate: 100")
                        .check("steady")
                        .orElseThrow()
                        .verdict()
                        .name())
                .isEqualTo(verdict);
    }

    @Test
    void aLatencyThatFallsInTheHoldAfterADrainIsNoDrift() throws Exception {
        lab.system.latencyNanos = number -> number < 800 ? 50 * MILLI : MILLI;

        assertCheck(lab.run("producerRate: 100", "consumerBacklogSize: 10000"), "steady", PASS);
    }

    @Test
    void oneSlowSecondIsNoDriftEvenInARunOfSix() throws Exception {
        lab.system.blocksSender = true;
        lab.system.capacity = second -> second < 1 ? 50 : 100;

        assertCheck(lab.run("producerRate: max", "testDuration: 6s"), "steady", PASS);
    }

    @Test
    void aClosedLoopThatSlowsDownHasDrifted() throws Exception {
        lab.system.blocksSender = true;
        lab.system.capacity = second -> second < 5 ? 100 : 50;

        assertCheck(lab.run("producerRate: max"), "steady", WARN, "publish rate fell");
    }

    @Test
    void tooFewSamplesMatterOnlyForWhatTheRunIsJudgedOn() throws Exception {
        RunResult result = lab.run("producerRate: 50", "latencyLimit: endToEnd.p95Ms < 50");

        assertHealthy(result);
        assertCheck(
                changed(result, tree -> tree.withObject("/spec/placement/aim").put("metric", "publish.p99Ms")),
                "steady",
                WARN,
                "judged on publish.p99Ms");
    }

    @ParameterizedTest
    @CsvSource({"INTERRUPTED", "FAILED"})
    void sendsUnderWayWhenARunIsCutShortAreNoErrors(Status status) throws Exception {
        lab.system.latencyNanos = number -> 100 * MILLI;
        lab.listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                if (progress >= 0.3 && status == Status.FAILED) {
                    throw new BenchmarkException("a service died");
                } else if (progress >= 0.3) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        RunResult result = lab.run();

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.totals().unfinished()).isPositive();
        assertCheck(result, "errors", PASS);
    }

    @Test
    void aConsumerThatHangsMissesTheLimit() throws Exception {
        lab.system.consumerHangsAtSeconds = 1;

        Judgement judged =
                RunJudge.of(lab.run("latencyLimit: endToEnd.p99Ms < 200")).get(0);

        assertThat(judged.verdict()).isEqualTo(Judgement.Verdict.MISSED);
        assertThat(judged.reason()).contains("never arrived");
    }

    @Test
    void withoutStampsALimitIsOnTheLatencyByTimestamp() throws Exception {
        RunResult result = changed(
                lab.run("latencyLimit: endToEnd.p99Ms < 200", "testDuration: 3s"),
                tree -> tree.withObject("/summary")
                        .put("endToEndByTimestamp.p99Ms", 300)
                        .remove("endToEnd.p99Ms"));

        assertThat(RunJudge.of(result).get(0).objective()).hasToString("endToEndByTimestamp.p99Ms < 200");
        assertThat(RunJudge.of(result).get(0).margin()).isEqualTo(-100);
    }

    private static void assertHealthy(RunResult result) {
        assertThat(result.status()).as(result.failure()).isEqualTo(Status.COMPLETED);
        assertThat(result.checks())
                .filteredOn(check -> JUDGED.contains(check.name()))
                .isNotEmpty()
                .allMatch(check -> check.verdict() == PASS);
    }

    /** The result judged again, after a change that the lab cannot plant. */
    private static RunResult changed(RunResult played, Consumer<JsonNode> change) {
        ObjectMapper json = new ObjectMapper();
        JsonNode tree = json.valueToTree(played);
        change.accept(tree);
        RunResult result = json.convertValue(tree, RunResult.class);
        return result.withChecks(Checks.of(result));
    }
}
