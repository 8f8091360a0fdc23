package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.planted.FaultyDriver;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.Availability;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unless a test says otherwise, 100 messages a second go to four partitions in turn, and the fault is from 5 to 10 s. */
class FaultScoresTest {
    private static final String WRITES = "unavailable.partitionSeconds";
    private static final String READS = "paused.partitionSeconds";
    private static final String RECOVERY = "recovery.seconds";

    private Lab lab;
    private double rate = 100;

    @BeforeEach
    void open(@TempDir Path folder) {
        lab = new Lab(folder);
        lab.driver = FaultyDriver.class;
        lab.probes = false;
        lab.system.namesPartitions = true;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    @Test
    void aPauseOfOneGroupOnFourPartitionsForFiveSecondsScoresTwenty() throws Exception {
        lab.system.readsPauseFromSeconds = 5;
        lab.system.readsPauseUntilSeconds = 10;

        RunResult result = run(
                "groups: {billing: {}, audit: {}}",
                "objectives: [paused.partitionSeconds < 15, unavailable.partitionSeconds = 0, recovery.seconds < 6]");

        // Each partition waits from its own first message, which is up to 30 ms into the pause.
        assertThat(result.summary().get(READS)).isCloseTo(20, within(0.1));
        assertThat(result.summary().get(RECOVERY)).isCloseTo(5, within(0.05));
        assertThat(result.summary().get("faults.worstMs")).isCloseTo(5000, within(20.0));
        assertThat(result.summary().get("faults.calmWorstMs")).isLessThan(5);
        assertThat(result.summary())
                .containsEntry(WRITES, 0.0)
                .containsEntry(READS + "@audit", 0.0)
                .containsEntry(READS + "@billing", result.summary().get(READS));
        assertThat(fault(result, 0).get(READS)).isCloseTo(20, within(0.1));
        assertThat(RunJudge.of(result))
                .extracting(Judgement::verdict)
                .containsExactly(Judgement.Verdict.MISSED, Judgement.Verdict.MET, Judgement.Verdict.MET);
        assertThat(RunFiles.read(lab.folder.resolve(RunFiles.RESULT)).availability())
                .isEqualTo(result.availability());
    }

    @Test
    void oneDeadPartitionInAHundredShowsAcrossWorkers() throws Exception {
        rate = 300;
        lab.workers = 4;
        lab.system.latencyNanos = number -> number % 100 == 7 ? heldBetween(number, 5, 9) : 0;

        RunResult result = run("partitionsPerTopic: 100", "producersPerTopic: 2", "consumerPerSubscription: 2");

        assertThat(result.summary().get(WRITES)).isCloseTo(4, within(0.35));
        assertThat(outages(result)).extracting(Availability.Outage::partition).containsOnly(7);
    }

    @Test
    void aPartitionThatTheProducersAvoidIsOutThoughNothingWaitsForIt() throws Exception {
        lab.system.partitioner = number -> (int) (between(number, 5, 10) ? number % 3 : number % 4);

        RunResult result = run();

        assertThat(result.summary().get(WRITES)).isCloseTo(5, within(0.15));
        assertThat(result.summary().get("faults.worstMs")).isLessThan(5);
    }

    @Test
    void partitionsThatAreChosenAtRandomForAWhileEachAreNotOutBetweenTheirTurns() throws Exception {
        lab.system.partitioner = number -> new SplittableRandom(number / 8).nextInt(4);

        assertThat(run("warmupDuration: 10s").summary())
                .containsEntry(WRITES, 0.0)
                .containsEntry(READS, 0.0);
    }

    @Test
    void aFallingRateIsNoOutage() throws Exception {
        RunResult result = run("rateSchedule: [{at: 8s, rate: 0.5}]");

        assertThat(outages(result)).isEmpty();
    }

    @Test
    void aSystemThatIsAlwaysSlowIsNotOut() throws Exception {
        lab.system.latencyNanos = number -> (100 - (number - 1) % 100) * 10_000_000;

        assertThat(outages(run())).isEmpty();
    }

    @Test
    void thinTrafficGivesOnlyALowerBoundWhichCanMissAnObjectiveButNotMeetIt() throws Exception {
        rate = 1;
        lab.system.latencyNanos = number -> heldBetween(number, 5, 10);

        RunResult result = run("objectives: [unavailable.partitionSeconds < 10, paused.partitionSeconds < 100]");

        assertThat(result.summary()).doesNotContainKey(WRITES);
        assertThat(result.summary().get(WRITES + ".atLeast")).isCloseTo(5 + 4 + 3 + 2, within(0.1));
        assertThat(RunJudge.of(result))
                .extracting(Judgement::verdict)
                .containsExactly(Judgement.Verdict.MISSED, Judgement.Verdict.UNKNOWN);
    }

    @Test
    void aDriverThatNamesNoPartitionsGetsNoSuchFigures() throws Exception {
        lab.system.namesPartitions = false;

        assertThat(run().summary().keySet()).contains(RECOVERY).noneMatch(name -> name.contains("partitionSeconds"));
    }

    @Test
    void failedSendsAreNoWrites() throws Exception {
        lab.system.timesOut = number -> number % 4 == 0 && between(number, 5, 5.8);
        lab.system.rejects = number -> number % 4 == 1 && between(number, 6, 9);

        RunResult result = run();

        assertThat(result.summary().get(WRITES)).isCloseTo(0.8 + 3, within(0.15));
        assertThat(fault(result, 0))
                .containsEntry("faults.failed", 20.0 + 75)
                .doesNotContainKey("faults.worstMs")
                .containsKey("faults.worstMs.atLeast");
    }

    @Test
    void anOutageThatNeverEndsGivesLowerBoundsToItsOwnFaultAlone() throws Exception {
        lab.system.consumerHangsAtSeconds = 10;

        RunResult result = run(
                "settleTimeout: 2s",
                "faults: [{type: broker-kill, at: 3s, for: 1s}, {type: broker-kill, at: 10s, for: 1s}]");

        assertThat(result.summary()).doesNotContainKeys(READS, RECOVERY);
        assertThat(result.summary().get(READS + ".atLeast")).isCloseTo(4 * 5, within(0.5));
        assertThat(fault(result, 0)).containsEntry(RECOVERY, 0.0).containsEntry(READS, 0.0);
    }

    @Test
    void faultsThatFollowCloselyKeepTheirOwnHarm() throws Exception {
        lab.system.latencyNanos = number -> heldBetween(number, 5, 6.5) + heldBetween(number, 8, 11);
        lab.system.loses = number -> between(number, 7.9, 8);
        lab.system.duplicates = number -> between(number, 7, 7.05);

        RunResult result = run(
                "settleTimeout: 2s",
                "objectives: [faults.lost = 0, faults.duplicated = 0, faults.failed = 0]",
                "faults: [{type: broker-kill, at: 5s, for: 1s}, {type: broker-kill, name: next, at: 8s, for: 1s}]");

        assertThat(RunJudge.of(result))
                .extracting(Judgement::verdict)
                .containsExactly(Judgement.Verdict.MISSED, Judgement.Verdict.MISSED, Judgement.Verdict.MET);

        assertThat(fault(result, 0).get(RECOVERY)).isCloseTo(1.5, within(0.05));
        assertThat(fault(result, 0).get("faults.worstMs")).isCloseTo(1500, within(20.0));
        assertThat(fault(result, 0).get(WRITES)).isCloseTo(6, within(0.1));
        assertThat(fault(result, 0)).containsEntry("faults.lost", 0.0).containsEntry("faults.duplicated", 5.0);
        assertThat(fault(result, 1).get(WRITES)).isCloseTo(12, within(0.1));
        assertThat(fault(result, 1)).containsEntry("faults.lost", 10.0).containsEntry("faults.duplicated", 0.0);
        assertThat(fault(result, 1).get("faults.calmWorstMs")).isLessThan(5);
        assertThat(result.summary().get(WRITES)).isCloseTo(18, within(0.2));
    }

    @Test
    void faultsThatOverlapEachShowTheHarmWhichTheRunCountsOnce() throws Exception {
        lab.system.latencyNanos = number -> heldBetween(number, 6, 8);

        RunResult result = run("faults: [{type: broker-kill, at: 5s, for: 4s}, {type: broker-kill, at: 6s, for: 1s}]");

        assertThat(List.of(fault(result, 0), fault(result, 1), result.summary()))
                .allSatisfy(figures -> assertThat(figures.get(WRITES)).isCloseTo(8, within(0.1)));
    }

    @Test
    void aFaultThatStrikesSeveralTimesTakesItsLongestStrikeToRecover() throws Exception {
        lab.system.latencyNanos = number -> heldBetween(number, 7, 7.5) + heldBetween(number, 11, 13);

        RunResult result = run("faults: [{type: broker-kill, at: 3s, for: 11s}]");

        assertThat(result.summary().get(RECOVERY)).isCloseTo(2, within(0.05));
        assertThat(fault(result, 0)).containsEntry("faults.spells", 2.0);
        assertThat(result.summary().get(WRITES)).isCloseTo(10, within(0.2));
    }

    @Test
    void eachStreamHasItsOwnFigures() throws Exception {
        lab.system.stallFromSeconds = 5;
        lab.system.stallUntilSeconds = 7;
        // The streams share the numbering, three messages a round.
        lab.system.partitioner = number -> (int) (number / 3 % 3);

        RunResult result = lab.run(
                "testDuration: 10s",
                "faults: [{type: broker-kill, at: 5s, for: 2s}]",
                "streams: {orders: {partitionsPerTopic: 3, producerRate: 100, messageSize: 100},"
                        + " clicks: {partitionsPerTopic: 3, subscriptionsPerTopic: 2, producerRate: 50, messageSize: 100}}");

        assertThat(result.summary().get(WRITES + "@orders")).isCloseTo(6, within(0.1));
        assertThat(result.summary().get(READS + "@clicks")).isCloseTo(12, within(0.4));
        assertThat(result.summary().get(READS + "@clicks/group-2")).isCloseTo(6, within(0.2));
        assertThat(result.summary().get(WRITES)).isCloseTo(12, within(0.3));
    }

    private boolean between(long number, double fromSeconds, double toSeconds) {
        return number > Math.round(fromSeconds * rate) && number <= Math.round(toSeconds * rate);
    }

    /** The latency of a message that gets through only when that time is over. */
    private long heldBetween(long number, double fromSeconds, double toSeconds) {
        return between(number, fromSeconds, toSeconds) ? Math.round((toSeconds - (number - 1) / rate) * 1e9) : 0;
    }

    private static Map<String, Double> fault(RunResult result, int index) {
        return result.phasesWith(Phase.Trait.FAULT).get(index).summary();
    }

    private static List<Availability.Outage> outages(RunResult result) {
        assertThat(result.availability()).allMatch(some -> some.coverage() != Availability.Coverage.NONE);
        return result.availability().stream()
                .flatMap(some -> some.outages().stream())
                .toList();
    }

    private RunResult run(String... keys) throws InterruptedException {
        Stream<String> usual = Stream.of(
                "producerRate: " + rate,
                "partitionsPerTopic: 4",
                "testDuration: 15s",
                "faults: [{type: broker-kill, at: 5s, for: 5s}]");
        return lab.run(Stream.concat(usual, Stream.of(keys)).toArray(String[]::new));
    }
}
