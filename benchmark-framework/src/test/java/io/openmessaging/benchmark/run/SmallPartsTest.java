package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.planted.FaultyDriver;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.result.RunResult;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to one group or one small stream must not vanish among the others. */
class SmallPartsTest extends LabTest {
    private static final String STREAMS =
            "streams: {small: {producerRate: 10, messageSize: 100}, large: {producerRate: 200, messageSize: 100}}";

    private static final String FAULT = "faults: [{type: broker-kill, at: 3s, for: 2s}]";

    private PlantedSystem small;

    @BeforeEach
    void open() {
        small = new PlantedSystem(lab.clock);
        lab.probes = false;
    }

    @AfterEach
    void closeIt() {
        small.close();
    }

    private RunResult runStreams(String... keys) throws InterruptedException {
        lab.streamOverrides = Map.of(
                "small",
                small.driverFile().without("name").without("driverClass").asMap());
        return lab.run(keys);
    }

    @Test
    void oneGroupOfManyThatFallsBehindIsNamed() throws Exception {
        lab.system.firstConsumersRate = 16;

        RunResult result = lab.run("producerRate: 20", "subscriptionsPerTopic: 8");

        assertCheck(result, "rate", WARN, "group-1 read 1");
    }

    @Test
    void noRateHoldsWhileOneGroupOfManyHangs() throws Exception {
        lab.system.firstConsumersRate = 0;
        lab.system.capacity = second -> 30;

        RunResult result =
                lab.run("producerRate: 0", "searchStartRate: 10", "subscriptionsPerTopic: 12", "settleTimeout: 1s");

        assertThat(result.summary()).doesNotContainKey("maxRate");
        assertThat(result.failure()).contains("the consumers fell behind");
    }

    @Test
    void aStatedWarmUpLeavesASlowGroupNoQueue() throws Exception {
        lab.system.readRate = 1e9;

        RunResult result = lab.run(
                "producerRate: 50",
                "warmupDuration: 3s",
                "testDuration: 2s",
                "groups: {billing: {processingTime: 25ms}, audit: {}, mail: {}, search: {}}");

        assertThat(result.summary().get("processed.minMs")).isCloseTo(25, within(1.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"5s", "auto"})
    void aWarmUpLeavesASmallStreamNoQueue(String warmUp) throws Exception {
        small.capacity = second -> second < 3 ? 6 : 11;

        RunResult result = runStreams(STREAMS, "warmupDuration: " + warmUp, "testDuration: 3s");

        assertThat(result.summary().get("publish.maxMs@small")).isLessThan(1);
    }

    @Test
    void aFaultThatStallsOneStreamIsTimedByThatStream() throws Exception {
        small.stallFromSeconds = 3;
        small.stallUntilSeconds = 6.5;
        lab.driver = FaultyDriver.class;

        RunResult result = runStreams(STREAMS, FAULT);

        assertThat(result.summary()).containsEntry("recovery.seconds", 4.0);
        assertCheck(result, "rate", PASS);
        assertCheck(result, "delivery", PASS);
    }

    @Test
    void aFaultThatFailsManyOfASmallStreamsSendsIsAWarning() throws Exception {
        small.rejects = number -> number > 32 && number <= 42;
        lab.driver = FaultyDriver.class;

        assertCheck(runStreams(STREAMS, FAULT), "errors", WARN, "in small");
    }

    @Test
    void aSmallStreamThatDriftsIsNotSteady() throws Exception {
        small.latencyNanos = number -> (number < 50 ? 10 : 60) * MILLI;

        assertCheck(runStreams(STREAMS), "steady", WARN, "small");
    }

    @Test
    void aLatencyOfAllStreamsDoesNotLeaveOutOneWithoutStamps() throws Exception {
        RunResult result = runStreams(STREAMS.replaceFirst("messageSize: 100", "messageSize: 8"), "testDuration: 2s");

        assertThat(result.summary())
                .containsEntry("endToEndByTimestamp.count", 420.0)
                .containsEntry("endToEnd.count@large", 400.0)
                .doesNotContainKeys("endToEnd.count", "endToEnd.p99Ms");
    }

    @Test
    void theScatterOfAThinStreamsLatenciesDoesNotEndASearch() throws Exception {
        small.latencyNanos = number -> new SplittableRandom(number).nextInt(10) < 3 ? 150 * MILLI : 5 * MILLI;
        lab.system.capacity = second -> 60;

        RunResult result = runStreams(
                "scale: search",
                "streams: {small: {producerRate: 0.2, messageSize: 100}, large: {producerRate: 15, messageSize: 100}}");

        assertThat(result.search()).noneMatch(step -> step.verdict().contains("small"));
        assertThat(result.summary().get("maxScale")).isBetween(3.6, 4.05);
    }

    @Test
    void aTrialEndsWhenTheCyclesOfAllBurstsDo() throws Exception {
        lab.system.capacity = second -> 60;

        RunResult result = lab.run(
                "scale: search",
                "testDuration: 12s",
                "streams: {a: {producerRate: 15, messageSize: 100, bursts: {every: 4s, for: 1s, times: 20}},"
                        + " b: {producerRate: 5, messageSize: 100, bursts: {every: 3s, for: 1s, times: 2}}}");

        assertThat(result.summary().get("maxScale")).isBetween(2.5, 3.03);
        assertCheck(result, "capacity", PASS);
    }
}
