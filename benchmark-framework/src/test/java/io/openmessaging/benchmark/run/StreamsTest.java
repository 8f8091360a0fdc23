package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.run.recording.RunListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A small stream beside a large one. Its driver overrides lead to a system of its own, in which faults are planted. */
class StreamsTest extends LabTest {
    private static final String STREAMS =
            "streams: {small: {producerRate: 2, messageSize: 900, subscriptionsPerTopic: 2}, large: {producerRate: 300, messageSize: 100}}";

    private PlantedSystem small;

    @BeforeEach
    void giveTheSmallStreamItsOwnSystem() {
        small = new PlantedSystem(lab.clock);
        lab.probes = false;
        lab.streamOverrides = Map.of("small", small.driverFile().without("name").asMap());
    }

    @AfterEach
    void closeIt() {
        small.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void eachStreamHoldsItsRateAndHasItsOwnFigures(int workers) throws Exception {
        lab.workers = workers;
        small.latencyNanos = number -> 40 * MILLI;

        RunResult result = lab.run(STREAMS);

        assertThat(result.summary())
                .containsEntry("publish.rate@small", 2.0)
                .containsEntry("consume.rate@small", 4.0)
                .containsEntry("consume.rate@small/group-2", 2.0)
                .containsEntry("publish.bytes@small", 18_000.0)
                .containsEntry("publish.rate@large", 300.0)
                .containsEntry("publish.rate", 302.0)
                .containsEntry("endToEnd.count", 3040.0)
                .doesNotContainKey("consume.rate@group-2");
        assertThat(result.summary().get("endToEnd.p99Ms@small")).isCloseTo(40, withinPercentage(1));
        assertThat(result.summary().get("endToEnd.p99Ms@large")).isLessThan(1);
        assertThat(result.timeline().between("publish.rate@small", 0, 10))
                .hasSize(10)
                .containsOnly(2);
        List.of("rate", "errors", "delivery", "steady").forEach(name -> assertCheck(result, name, PASS));
        assertThat(result.workers().values())
                .filteredOn(WorkerResult::produces)
                .allMatch(worker -> worker.summary().get("publish.rate") > 0);
        assertThat(List.of(small, lab.system))
                .allMatch(system -> system.topics.isEmpty() && system.openClients.get() == 0);
        RunResult saved = RunFiles.read(lab.folder.resolve(RunFiles.RESULT));
        assertThat(saved.streams().get("small").percentiles()).containsKey("endToEnd");
        assertThat(saved.summary()).containsEntry("lateness.count", 3020.0);
        assertThat(saved.streams().get("small").totals().received()).isEqualTo(40);
        assertThat(saved.streams().get("small").steadyTarget().orElseThrow()).isCloseTo(2, withinPercentage(1e-6));
    }

    @Test
    void streamsRunFlatOutTogetherEachAtWhatItReaches() throws Exception {
        small.capacity = second -> 50;
        small.blocksSender = true;
        lab.system.capacity = second -> 400;
        lab.system.blocksSender = true;

        RunResult result = lab.run(STREAMS.replaceAll("producerRate: \\d+", "producerRate: max"));

        assertThat(result.closedLoop()).isTrue();
        assertThat(result.summary().get("publish.rate@small")).isCloseTo(50, withinPercentage(2));
        assertThat(result.summary().get("publish.rate@large")).isCloseTo(400, withinPercentage(2));
        assertThat(result.summary().get("consume.rate")).isCloseTo(500, withinPercentage(2));
        assertCheck(result, "delivery", PASS);
    }

    @Test
    void aSmallStreamsLossAndDuplicateAreItsOwn() throws Exception {
        small.loses = number -> number == 3;
        small.duplicates = number -> number == 5;

        RunResult result = lab.run(STREAMS);

        assertCheck(result, "delivery", FAIL, "small: 2 acknowledged messages were lost");
        assertThat(Lab.check(result, "delivery").detail()).doesNotContain("large");
        assertThat(result.summary())
                .doesNotContainKey("endToEnd.p99Ms@small")
                .containsKeys("endToEnd.p99Ms.atLeast@small", "endToEnd.p99Ms@large")
                .containsEntry("endToEnd.missing", 2.0)
                .containsEntry("consume.messages", 3038.0);
    }

    @Test
    void aSmallStreamThatFallsBehindHoldsNoOtherBackAndDoesNotVanishInTheTotal() throws Exception {
        small.capacity = second -> 1;
        small.blocksSender = true;

        RunResult result = lab.run(STREAMS);

        assertThat(result.summary().get("publish.rate")).isCloseTo(302, withinPercentage(0.5));
        assertCheck(result, "rate", WARN, "small: saturated");
        assertThat(result.summary()).containsEntry("publish.rate@large", 300.0);
        assertThat(result.summary().get("publish.maxMs@large")).isLessThan(1);
    }

    @Test
    void aStreamThatIsDownEndsTheRunByName() throws Exception {
        small.rejects = number -> true;

        RunResult result = lab.run(STREAMS, "stallTimeout: 3s");

        assertThat(result.failure()).startsWith("stream small: no message was acknowledged");
        assertCheck(result, "errors", FAIL, "in small");
    }

    @Test
    void aFailedSetUpNamesTheStreamAndLeavesNothing() throws Exception {
        small.losesProbes = true;

        RunResult result = lab.run(STREAMS, "stallTimeout: 100ms");

        assertThat(result.failure()).startsWith("stream small: 2 of 2 subscriptions received nothing");
        assertThat(List.of(small, lab.system)).allMatch(system -> system.topics.isEmpty());
    }

    @Test
    void scaleMultipliesAndRampsEveryStream() throws Exception {
        RunResult result = lab.run(
                STREAMS, "scale: 0.5", "rateSchedule: [{at: 4s, scale: 0.5}, {at: 10s, scale: 1.5, ramp: true}]");

        assertThat(result.summary().get("publish.sent@large")).isCloseTo(300 * (4 * 0.5 + 6), withinPercentage(0.1));
        assertThat(result.summary()).containsEntry("publish.sent@small", 16.0);
        assertCheck(result, "rate", PASS);
    }

    @Test
    void aSearchFindsTheScaleAtWhichTheSmallStreamGivesWay() throws Exception {
        small.capacity = second -> 13;
        List<String> notices = new ArrayList<>();
        lab.listener = new RunListener() {
            @Override
            public void notice(String message) {
                notices.add(message);
            }
        };

        RunResult result = lab.run(
                "streams: {small: {producerRate: 5, messageSize: 100}, large: {producerRate: 50, messageSize: 100}}",
                "scale: search");

        assertThat(result.summary().get("maxScale")).isBetween(2.35, 2.6);
        assertThat(SearchStep.lowestFailure(
                                result.search(), result.steadyTarget().orElseThrow())
                        .orElseThrow()
                        .verdict())
                .contains("small");
        assertCheck(result, "capacity", PASS, "scale 2.");
        assertThat(notices)
                .containsSubsequence(
                        "Trial 1, at scale 1.00: held.", "Trial 2, at scale 3.00: the producers fell behind in small.");
    }

    @Test
    void aSearchStopsAtAStreamsOwnObjective() throws Exception {
        RunResult result = lab.run(
                "streams: {small: {producerRate: 20, messageSize: 100, objectives: [publish.MiBps < 0.005]}, large: {producerRate: 20, messageSize: 100}}",
                "scale: search");

        assertThat(result.summary().get("maxScale")).isBetween(2.45, 2.65);
        assertCheck(result, "capacity", PASS, "it missed publish.MiBps@small < 0.005");
    }
}
