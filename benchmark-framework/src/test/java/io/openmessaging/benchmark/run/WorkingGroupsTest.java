package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Bottleneck.GroupLimit;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkingGroupsTest {
    @TempDir
    Path folder;

    private Lab lab;

    @BeforeEach
    void open() {
        lab = new Lab(folder);
        lab.probes = false;
        lab.system.namesPartitions = true;
        // Each consumer then reads on a thread of its own.
        lab.system.readRate = 1e9;
        lab.system.latencyNanos = number -> 1_000_000;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    private static Bottleneck verdict(RunResult result) {
        return Lab.phase(result, "measure").bottleneck();
    }

    @Test
    void fourConsumersOnTwoPartitionsAreLimitedByThePartitions() throws InterruptedException {
        lab.workers = 2;
        RunResult result = lab.run(
                "partitionsPerTopic: 2",
                "producerRate: 600",
                "testDuration: 4s",
                "settleTimeout: 1s",
                "groups: {billing: {consumers: 4, processingTime: 5ms}, audit: {}}");

        Map<String, Double> summary = result.summary();
        assertThat(summary.get("consume.rate@billing")).isCloseTo(400, withinPercentage(1));
        assertThat(summary.get("consume.rate@audit")).isCloseTo(600, withinPercentage(1));
        assertThat(summary.get("backlog.max@billing")).isCloseTo(800, withinPercentage(1));
        assertThat(summary.get("backlog.seconds.max@billing")).isCloseTo(800 / 600.0, withinPercentage(1));
        assertThat(summary.get("backlog.seconds.max@audit")).isLessThan(0.01);
        // 800 behind, less what is read in the first brief look and the second of settleTimeout.
        assertThat(summary.get("processed.missing")).isCloseTo(800 - 400 * 1.15, within(4.0));
        assertThat(summary)
                .containsKeys("processed.p99Ms.atLeast@billing", "endToEnd.p99Ms@audit")
                .doesNotContainKeys("processed.p99Ms", "processed.count@audit");
        assertThat(verdict(result).limits()).containsExactly(Limit.PARTITIONS);
        assertThat(verdict(result).groups())
                .containsExactly(new GroupLimit("billing", List.of(Limit.PARTITIONS), 4, 2, 4, 4));
        assertThat(verdict(result).groupsAlone()).isTrue();
        assertThat(verdict(result).detail()).contains("the 2 partitions", "it needs at least 4 partitions");
        assertThat(Lab.check(result, "rate").findings()).contains(Check.Finding.CONSUMERS_BEHIND);
        assertThat(result.totals().lost()).isZero();
    }

    @Test
    void aSlowGroupMissesItsOwnObjectivesAndLeavesOthersUnsettled() throws InterruptedException {
        RunResult result =
                lab.run("producerRate: 300", "testDuration: 3s", "groups: {billing: {processingTime: 5ms}, audit: {}}");

        assertThat(List.of("endToEnd.p50Ms@billing < 1h", "endToEnd.p50Ms < 1h", "endToEnd.p50Ms@audit < 0.5"))
                .allSatisfy(objective -> assertThat(
                                RunJudge.of(result, Objective.parse(objective)).verdict())
                        .isEqualTo(Judgement.Verdict.MISSED));
        assertThat(List.of("endToEnd.p50Ms@audit < 50", "publish.p50Ms < 50")).allSatisfy(objective -> {
            Judgement judged = RunJudge.of(result, Objective.parse(objective));
            assertThat(judged.verdict()).isEqualTo(Judgement.Verdict.UNKNOWN);
            assertThat(judged.reason()).contains("group billing fell behind");
        });
    }

    @ParameterizedTest
    @CsvSource({"2, warn", "3, warn", "4, pass"})
    void theNumberOfConsumersThatAGroupNeedsIsTheLeastThatKeepsUp(int consumers, String rate)
            throws InterruptedException {
        RunResult result = lab.run(
                "partitionsPerTopic: 4",
                "producerRate: 110",
                "testDuration: 4s",
                "groups: {billing: {consumers: " + consumers + ", processingTime: 22ms}}");

        assertThat(Lab.check(result, "rate").verdict()).hasToString(rate);
        assertThat(verdict(result).groups())
                .isEqualTo(
                        consumers == 4
                                ? List.of()
                                : List.of(new GroupLimit("billing", List.of(Limit.CONSUMERS), consumers, 4, 4, 4)));
    }

    @Test
    void aGroupThatKeepsUpAddsItsWorkToTheLatencyAndLostMessagesCountAgainstIt() throws InterruptedException {
        lab.system.loses = number -> number % 50 == 0;
        lab.system.duplicates = number -> number % 50 == 25;
        RunResult result = lab.run(
                "producerRate: 50",
                "testDuration: 4s",
                "settleTimeout: 2s",
                "groups: {billing: {processingTime: 5ms}}");

        assertThat(result.summary().get("endToEnd.p50Ms@billing")).isCloseTo(1, within(0.01));
        assertThat(result.summary().get("processed.p50Ms")).isCloseTo(6, within(0.01));
        assertThat(result.summary())
                .containsEntry("processed.count", 196.0)
                .containsEntry("processed.missing@billing", 4.0)
                .doesNotContainKey("processed.p99Ms");
    }

    @Test
    void aDrainAtTheConsumersOwnPaceNamesThem() throws InterruptedException {
        RunResult result = lab.run(
                "producersPerTopic: 0",
                "producerRate: max",
                "prefill: 20000",
                "partitionsPerTopic: 4",
                "groups: {billing: {consumers: 2, processingTime: 40ms}}");

        assertThat(result.summary().get("consume.rate")).isCloseTo(50, withinPercentage(2));
        assertThat(Lab.phase(result, "drain").bottleneck().limits()).containsExactly(Limit.CONSUMERS);
    }

    @Test
    void aHotPartitionIsNoCallForMoreConsumers() throws InterruptedException {
        lab.system.hot = number -> number % 10 < 7;
        RunResult result = lab.run(
                "partitionsPerTopic: 4",
                "producerRate: 100",
                "testDuration: 4s",
                "groups: {billing: {consumers: 4, processingTime: 20ms}}");

        assertThat(verdict(result).groups())
                .containsExactly(new GroupLimit("billing", List.of(Limit.SKEW), 4, 4, null, null));
    }

    @Test
    void aSlowGroupIsNamedWithItsStreamBesideOneThatBursts() throws InterruptedException {
        RunResult result = lab.run(
                "testDuration: 4s",
                "streams: {orders: {messageSize: 100, producerRate: 40, groups: {billing: {processingTime: 50ms}}},"
                        + " clicks: {messageSize: 100, producerRate: 50, subscriptionsPerTopic: 1, arrivals: poisson, bursts: {every: 2s, for: 1s, times: 3}}}");

        assertThat(verdict(result).groupsAlone()).isTrue();
        assertThat(verdict(result).groups())
                .extracting(GroupLimit::group, GroupLimit::neededPartitions)
                .containsExactly(Tuple.tuple("orders/billing", 3));
        assertThat(result.summary()).containsKeys("processed.p50Ms@orders/billing", "backlog.seconds@orders/billing");
        assertThat(Lab.check(result, "rate").detail()).doesNotContain("clicks");
    }

    @Test
    void aSlowSystemIsNotBlamedOnTheGroup() throws InterruptedException {
        lab.system.readRate = 50;
        RunResult result = lab.run("producerRate: 100", "testDuration: 4s", "groups: {billing: {processingTime: 5ms}}");

        assertThat(Lab.check(result, "rate").findings()).contains(Check.Finding.CONSUMERS_BEHIND);
        assertThat(verdict(result).groups()).isEmpty();
    }

    @Test
    void theWarmUpDoesNotWaitForAGroupThatCanNeverKeepUp() throws InterruptedException {
        RunResult result = lab.run(
                "producerRate: 50",
                "warmupDuration: auto",
                "testDuration: 6s",
                "settleTimeout: 1s",
                "groups: {billing: {processingTime: 200ms}}");

        assertThat(Lab.phase(result, "measure").startSeconds()).isLessThan(25);
        assertThat(result.summary().get("consume.rate")).isCloseTo(5, within(0.2));
        assertThat(result.summary().get("processed.minMs")).isCloseTo(201, within(1.0));
        assertThat(result.check("steady").map(Check::verdict)).contains(Check.Verdict.PASS);
    }

    @Test
    void aSearchStopsAtTheOneSlowGroupAndNamesIt() throws InterruptedException {
        RunResult result = lab.run(
                "producerRate: 0",
                "searchStartRate: 20",
                "testDuration: 4s",
                "groups: {billing: {processingTime: 20ms}, audit: {}, mail: {}}");

        assertThat(result.summary().get("maxRate")).isBetween(46.0, 50.6);
        assertThat(verdict(result).groups()).extracting(GroupLimit::group).containsExactly("billing");
    }
}
