package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.check.objective.FigureJudge;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.recording.RunListener;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingMessagesTest extends LabTest {
    @BeforeEach
    void leaveTheHostAlone() {
        lab.probes = false;
    }

    @Test
    void failedSendsRankLastInEveryLatency() throws Exception {
        // Of each ten, four fail and the others take 1 to 6 ms.
        lab.system.rejects = number -> number % 10 >= 6;
        lab.system.latencyNanos = number -> (number % 10 + 1) * MILLI;
        RunResult result = lab.run("testDuration: 2s", "subscriptionsPerTopic: 2");

        Map<String, Double> summary = result.summary();
        assertThat(summary)
                .containsEntry("publish.missing", 400.0)
                .containsEntry("service.missing", 400.0)
                .containsEntry("endToEnd.missing", 800.0)
                .containsEntry("endToEnd.missing@group-2", 400.0)
                .containsKeys("publish.p95Ms.atLeast", "service.avgMs.atLeast", "endToEnd.maxMs.atLeast@group-1")
                .doesNotContainKeys("publish.p95Ms", "service.avgMs", "endToEnd.p99Ms", "endToEnd.maxMs@group-1");
        assertThat(summary.get("publish.p50Ms")).isCloseTo(5, within(0.01));
        List<Percentile> curve = result.percentiles().get("publish");
        assertThat(curve.get(curve.size() - 1).percentile()).isCloseTo(60, within(0.001));
        assertThat(result.workers().get("worker-0").summary()).doesNotContainKey("publish.p99Ms");
    }

    @ParameterizedTest
    @CsvSource({"100, endToEnd", "16, endToEndByTimestamp"})
    void aConsumerThatHangsMissesTheLimit(int size, String latency) throws Exception {
        lab.system.consumerHangsAtSeconds = 1;
        RunResult result = lab.run("messageSize: " + size, "settleTimeout: 5s");

        assertThat(result.summary())
                .containsEntry(latency + ".missing", 4500.0)
                .containsEntry("publish.missing", 0.0)
                .doesNotContainKey(latency + ".p50Ms");
        assertThat(result.summary().get(latency + ".p99Ms.atLeast")).isGreaterThan(4000);
        assertThat(verdict(latency + ".p99Ms < 200", result.summary())).isEqualTo(Judgement.Verdict.MISSED);
        assertThat(verdict("publish.p99Ms < 200", result.summary())).isEqualTo(Judgement.Verdict.MET);
    }

    @Test
    void aBoundForLateMessagesIsNoHigherThanTheirLatency() throws Exception {
        lab.system.latencyNanos = number -> number == 1 ? 9000 * MILLI : number > 4800 ? 3000 * MILLI : 0;
        RunResult result = lab.run("settleTimeout: 2s");

        assertThat(result.totals().unfinished()).isEqualTo(200);
        assertThat(result.summary()).containsEntry("publish.missing", 200.0).containsEntry("endToEnd.missing", 200.0);
        assertThat(result.summary().get("publish.p99Ms.atLeast")).isBetween(1500.0, 3000.0);
    }

    @Test
    void whatTheWarmUpLosesRefusesOrLeavesUnsentIsNotHeldAgainstTheTest() throws Exception {
        lab.system.capacity = second -> 1000;
        lab.system.blocksSender = true;
        lab.system.rejects = number -> number <= 100;
        lab.system.loses = number -> number <= 300;
        RunResult result = lab.run("warmupDuration: 2s", "warmupProducerRate: 2000", "testDuration: 3s");

        assertThat(result.totals().unsent()).isPositive();
        assertThat(Lab.phase(result, "warm-up").summary())
                .containsEntry("publish.unsent", (double) result.totals().unsent())
                .containsEntry("endToEnd.missing", result.totals().unsent() + 300.0);
        assertThat(result.summary()).containsEntry("publish.unsent", 0.0);
        assertNoneMissing(result.summary());
    }

    @Test
    void aLossCountsInItsOwnStep() throws Exception {
        lab.system.loses = number -> number <= 20;
        RunResult result = lab.run("testDuration: 2s", "rateSchedule: [{at: 1s, rate: 600}]");

        assertThat(Lab.phase(result, "step 1").summary())
                .containsEntry("endToEnd.missing", 20.0)
                .doesNotContainKey("endToEnd.p99Ms");
        assertNoneMissing(Lab.phase(result, "step 2").summary());
        assertThat(result.summary()).containsEntry("endToEnd.missing", 20.0);
    }

    @Test
    void aLostPartOfAPrefillIsMissingFromTheDrain() throws Exception {
        lab.system.loses = number -> number <= 20;
        RunResult result = lab.run("prefill: 100000", "testDuration: 1s");

        assertThat(Lab.phase(result, "drain").summary()).containsEntry("endToEnd.missing", 20.0);
        assertThat(result.summary()).containsEntry("endToEnd.missing", 20.0);
    }

    @Test
    void aSaturatedRunCountsItsUnsentMessages() throws Exception {
        lab.system.capacity = second -> 250;
        lab.system.blocksSender = true;
        RunResult result = lab.run("testDuration: 4s");

        double unsent = (double) result.totals().unsent();
        assertThat(unsent).isCloseTo(950, within(5.0));
        assertThat(result.summary()).containsEntry("publish.unsent", unsent).containsEntry("publish.missing", unsent);
        assertThat(Lab.phase(result, "measure").summary()).containsEntry("publish.unsent", unsent);
    }

    @Test
    void aSendThatTimesOutWhileSettlingIsMissingOnlyWhereItDidNotArrive() throws Exception {
        lab.system.timesOut = number -> number > 490;
        lab.system.loses = number -> number > 496;
        lab.system.latencyNanos = number -> 100 * MILLI;

        assertThat(lab.run("testDuration: 1s").summary())
                .containsEntry("publish.failed", 10.0)
                .containsEntry("publish.missing", 10.0)
                .containsEntry("endToEnd.missing", 4.0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "warmupDuration: 1s; testDuration: 2s; rateSchedule: [{at: 1s, rate: 700}]",
                "warmupDuration: 1s; warmupProducerRate: 100; testDuration: 1s; messageSize: 8",
                "messageCount: 700; testDuration: 0s",
                "consumerBacklogSize: 1000000; backlogDrainRatio: 0.1; testDuration: 1s; settleTimeout: 1s",
                "producersPerTopic: 0; producerRate: max; prefill: 1000000; testDuration: 1s; settleTimeout: 1s"
            })
    void aHealthyRunHasNoneMissing(String keys) throws Exception {
        lab.workers = 2;
        lab.system.latencyNanos = number -> 700 * MILLI;
        lab.system.readRate = 1000;
        lab.system.aborts = number -> number % 50 == 0;
        RunResult result = lab.run(keys.split("; "));

        assertThat(result.status()).isEqualTo(Status.COMPLETED);
        assertNoneMissing(result.summary());
        result.phases().forEach(phase -> assertNoneMissing(phase.summary()));
    }

    @Test
    void whatIsUnderWayWhenARunIsStoppedIsNotMissing() throws Exception {
        lab.system.latencyNanos = number -> 700 * MILLI;
        lab.listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                if (interval.index() == 2) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        RunResult result = lab.run();
        Thread.interrupted();

        assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(result.totals().unfinished()).isPositive();
        assertThat(result.summary()).containsKey("endToEnd.maxMs");
        assertNoneMissing(result.summary());
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "7, 1, 1", "7, 3, 4"})
    void aGapIsALossWhileTheConsumersStillLag(int partitions, int consumers, int workers) throws Exception {
        lab.workers = workers;
        lab.system.namesPartitions = true;
        lab.system.readRate = 100.0 / consumers;
        lab.system.loses = number -> number % 10 == 0;
        RunResult result = lab.run(
                "producerRate: 1000",
                "testDuration: 4s",
                "settleTimeout: 4s",
                "partitionsPerTopic: " + partitions,
                "consumerPerSubscription: " + consumers);

        // Nine are read for each that is lost. The last interval, and what only some partitions have passed, is open.
        assertThat(result.totals().lost()).isBetween(55L, result.totals().received() / 9);
        assertThat(result.totals().lost() + result.totals().unread())
                .isEqualTo(4000 - result.totals().received());
        assertCheck(result, "delivery", FAIL, "were lost");
    }

    @Test
    void aPartitionThatIsBehindTheOthersHasLostNothing() throws Exception {
        lab.system.namesPartitions = true;
        lab.system.stuckPartition = 2;
        RunResult result = lab.run("testDuration: 3s", "settleTimeout: 2s", "partitionsPerTopic: 3");

        assertThat(result.totals().unread()).isEqualTo(500);
        assertThat(result.totals().lost()).isZero();
    }

    @Test
    void aRetryThatIsStoredBehindLaterMessagesIsNoGap() throws Exception {
        lab.system.namesPartitions = true;
        lab.system.readRate = 50;
        lab.system.latencyNanos = number -> number == 10 ? 2000 * MILLI : 0;
        RunResult result = lab.run("testDuration: 3s", "settleTimeout: 2s", "partitionsPerTopic: 1");

        assertThat(result.totals().outOfOrder()).isZero();
        assertThat(result.totals().lost()).isZero();
    }

    private static void assertNoneMissing(Map<String, Double> figures) {
        assertThat(figures.keySet()).noneMatch(name -> name.contains(".atLeast"));
        assertThat(figures)
                .allSatisfy((name, value) -> assertThat(name.contains(".missing") ? value : 0)
                        .as(name)
                        .isZero());
    }

    @Test
    void sendsThatTimedOutButArrivedAreNotMissingForWhatAnotherPhaseRefused() throws Exception {
        lab.system.rejects = number -> number <= 100;
        lab.system.timesOut = number -> number > 1500 && number <= 1550;
        RunResult result = lab.run("warmupDuration: 2s", "testDuration: 3s");

        assertThat(Lab.phase(result, "warm-up").summary()).containsEntry("endToEnd.missing", 100.0);
        assertThat(result.summary()).containsEntry("publish.missing", 50.0).containsEntry("endToEnd.missing", 0.0);
    }

    private static Judgement.Verdict verdict(String objective, Map<String, Double> figures) {
        return new FigureJudge(figures, Map.of())
                .judge(Objective.parse(objective))
                .verdict();
    }

    @Test
    void anUnsentMessageHasNoServiceTimeAndMeetsNoLimitOnIt() throws Exception {
        lab.system.latencyNanos = number -> 10 * MILLI;
        lab.system.blocksUntilAcknowledged = true;
        Map<String, Double> summary = lab.run("testDuration: 3s").summary();

        assertThat(summary.get("publish.unsent")).isGreaterThan(900);
        assertThat(summary)
                .containsEntry("service.missing", 0.0)
                .containsKey("publish.p50Ms.atLeast")
                .doesNotContainKeys("service.p50Ms.atLeast", "service.maxMs.atLeast");
        assertThat(summary.get("service.maxMs")).isCloseTo(10, within(0.1));
        assertThat(verdict("service.p99Ms < 200", summary)).isEqualTo(Judgement.Verdict.MISSED);
    }
}
