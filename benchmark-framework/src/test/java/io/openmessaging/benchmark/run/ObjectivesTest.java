package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Judgement.Cause;
import io.openmessaging.benchmark.result.Judgement.Verdict;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ObjectivesTest extends LabTest {
    @BeforeEach
    void leaveTheHostOut() {
        lab.probes = false;
    }

    private static Judgement judge(RunResult run, String objective) {
        return RunJudge.of(run, Objective.parse(objective));
    }

    private static Stream<Verdict> verdicts(RunResult run, String... objectives) {
        return Stream.of(objectives).map(objective -> judge(run, objective).verdict());
    }

    @Test
    void oneHealthyRunMeetsMissesOrCannotTell() throws Exception {
        lab.system.latencyNanos = number -> (1 + number % 100) * MILLI / 10;
        RunResult run = lab.run("testDuration: 5s", "objectives: [publish.p99Ms < 5]");

        assertThat(verdicts(
                        run,
                        "endToEnd.p99Ms < 50",
                        "publish.rate >= 500",
                        "consume.rate >= 500",
                        "totals.lost = 0",
                        "publish.failed = 0",
                        "backlog < 100"))
                .containsOnly(Verdict.MET);
        assertThat(verdicts(run, "publish.p50Ms < 4", "publish.rate >= 501", "totals.sent < 9"))
                .containsOnly(Verdict.MISSED);
        assertThat(judge(run, "publish.p50Ms < 5.1").verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(judge(run, "publish.p9999Ms < 50").cause()).isEqualTo(Cause.FEW_SAMPLES);
        assertThat(judge(run, "own.figure < 1").cause()).isEqualTo(Cause.ABSENT);
        assertThat(run.checks()).noneMatch(check -> check.verdict() == Check.Verdict.FAIL);
        JsonNode saved = new ObjectMapper()
                .readTree(lab.folder.resolve("run.json").toFile())
                .at("/objectives/0");
        assertThat(saved.path("objective").asText()).isEqualTo("publish.p99Ms < 5");
        assertThat(saved.path("verdict").asText()).isEqualTo("missed");
        assertThat(saved.path("value").asDouble()).isBetween(9.8, 10.1);
    }

    @Test
    void messagesUnderWayAtTheEndDoNotMissARateThatWasKept() throws Exception {
        lab.system.latencyNanos = number -> 200 * MILLI;

        Judgement judged = judge(lab.run("testDuration: 3s"), "publish.rate >= 500");

        assertThat(judged.value()).isLessThan(480);
        assertThat(judged.verdict()).isEqualTo(Verdict.MET);
    }

    @Test
    void aSaturatedRunMeetsNoLatencyHoweverGenerous() throws Exception {
        lab.system.capacity = second -> 300;

        assertThat(judge(lab.run("testDuration: 5s"), "publish.p50Ms < 1h"))
                .returns(Verdict.MISSED, Judgement::verdict)
                .returns(Cause.CARRIED_LESS, Judgement::cause);
    }

    @Test
    void aSearchThatNoRateSatisfiesIsAMissAndNoFailure() throws Exception {
        lab.system.latencyNanos = number -> 20 * MILLI;
        RunResult run = lab.run(
                "producerRate: 0",
                "searchStartRate: 20",
                "testDuration: 2s",
                "objectives: [publish.rate > 5, publish.p50Ms < 5]");

        assertThat(run.completed()).as(run.failure()).isTrue();
        assertThat(run.summary()).doesNotContainKey("maxRate");
        assertThat(RunJudge.of(run)).extracting(Judgement::verdict).containsExactly(Verdict.MET, Verdict.MISSED);
        assertThat(Lab.check(run, "capacity").detail()).contains("no rate held", "publish.p50Ms < 5");
    }

    @Test
    void nothingIsKnownToBeLostWhereNothingIsRead() throws Exception {
        assertThat(judge(lab.run("testDuration: 1s", "subscriptionsPerTopic: 0"), "totals.lost = 0")
                        .verdict())
                .isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void aQueueLeftFromTheWarmUpMeetsNoRateAboveTheLoad() throws Exception {
        lab.system.capacity = second -> second < 2 ? 125 : 2000;
        RunResult run = lab.run("warmupDuration: 2s");
        assertThat(judge(run, "publish.rate >= 550").value()).isGreaterThan(550);
        assertThat(verdicts(run, "publish.rate >= 550", "publish.rate >= 400"))
                .containsExactly(Verdict.UNKNOWN, Verdict.MET);
    }

    @Test
    void withoutStampsADuplicateMayHideALoss() throws Exception {
        lab.system.loses = number -> number == 7;
        lab.system.duplicates = number -> number == 9;
        assertThat(verdicts(
                        lab.run("testDuration: 1s", "stampMessages: false"),
                        "totals.lost = 0",
                        "totals.duplicated = 0"))
                .containsOnly(Verdict.UNKNOWN);
    }

    @Test
    void nothingIsKnownToBeKeptWhereNothingWasAcknowledged() {
        RunResult run = Runs.of("a").workload("subscriptionsPerTopic", 1).run(1);
        assertThat(judge(run, "totals.lost = 0").verdict()).isEqualTo(Verdict.UNKNOWN);
    }
}
