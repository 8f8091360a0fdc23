package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.run.recording.RunListener;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PacingTest extends LabTest {
    private static final String SCHEDULE =
            "rateSchedule: [{at: 2s, rate: 300, ramp: true}, {at: 3s, rate: 0}, {at: 4s, rate: 50}]";

    @ParameterizedTest
    @ValueSource(ints = {100, 20})
    void eachStepAndRampIsAPhaseAtItsOwnRate(int warmupRate) throws Exception {
        RunResult result = lab.run(
                "producerRate: 100",
                SCHEDULE,
                "producersPerTopic: 3",
                "warmupDuration: 1s",
                "warmupProducerRate: " + warmupRate,
                "testDuration: 6s");

        assertThat(result.phases())
                .extracting(Phase::name)
                .containsExactly("warm-up", "ramp 1", "step 2", "step 3", "step 4");
        assertThat(result.phases())
                .extracting(phase -> phase.summary().get("publish.rate"))
                .containsExactly((double) warmupRate, 200.0, 300.0, 0.0, 50.0);
        assertCheck(result, "rate", PASS);
    }

    @ParameterizedTest
    @CsvSource({"500000, 0, 0", "625000, 0.09, 0.1"})
    void onlyAtVeryHighRatesDoesASenderNapAndThatIsCountedAsLateness(int rate, double least, double most)
            throws Exception {
        RunResult result = lab.run("producerRate: " + rate, "subscriptionsPerTopic: 0", "messageCount: 2000");

        assertThat(result.summary().get("publish.count")).isEqualTo(2000);
        assertThat(result.summary().get("lateness.maxMs")).isBetween(least, most);
    }

    @Test
    void aStepThatFallsBehindIsNamedThoughALaterOneCatchesUp() throws Exception {
        lab.system.capacity = second -> 250;
        RunResult result = lab.run("producerRate: 100", SCHEDULE, "testDuration: 6s");

        assertCheck(result, "rate", WARN, "saturated");
        assertThat(result.summary().get("publish.count")).isEqualTo(800);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 50})
    void producersPauseOrSlowWhileABacklogDrains(int drainRate) throws Exception {
        lab.system.readRate = 500;
        RunResult result = lab.run(
                "producerRate: 100",
                "buildProducerRate: 400",
                "drainProducerRate: " + drainRate,
                "consumerBacklogSize: 100000",
                "testDuration: 2s");

        assertThat(result.phases())
                .extracting(phase -> phase.summary().get("publish.rate"))
                .containsExactly(400.0, (double) drainRate, 100.0);
        Map<String, Double> drain = Lab.phase(result, PhaseKind.DRAIN.name()).summary();
        assertThat(drain.get("generator.cpuNsPerMessage")
                        * drain.get(drainRate == 0 ? "consume.messages" : "publish.messages"))
                .isCloseTo(drain.get(Names.GENERATOR_CPU_NANOS), withinPercentage(0.1));
        assertCheck(result, "delivery", PASS);
    }

    @Test
    void consumersCanBeHeldToARateAndEachGroupHasItsFigures() throws Exception {
        lab.system.readRate = 1e6;
        RunResult result = lab.run(
                "producersPerTopic: 0",
                "producerRate: max",
                "prefill: 50000",
                "consumerRate: 200",
                "subscriptionsPerTopic: 2",
                "testDuration: 0s");

        assertThat(result.summary().get("consume.rate@group-2")).isCloseTo(200, withinPercentage(1));
        assertThat(result.summary().get("consume.rate")).isCloseTo(400, withinPercentage(1));
    }

    @Test
    void bytesAreThoseOfTheSizesReallySent() throws Exception {
        RunResult result = lab.run("messageSizeDistribution: {'100': 9, 1KiB-3KiB: 1}");

        assertThat(result.summary().get("publish.bytes") / 5000).isCloseTo(0.9 * 100 + 0.1 * 2048, withinPercentage(8));
        assertCheck(result, "delivery", PASS, "whole");
    }

    @Test
    void namedTopicsAreDeletedOnlyIfTheRunCreatedThem() throws Exception {
        lab.system.topics.add("orders");
        RunResult result = lab.run("existingTopics: [orders]", "testDuration: 1s");

        assertThat(result.totals().received()).isEqualTo(500);
        assertThat(lab.system.topics).containsExactly("orders");
    }

    @Test
    void aSearchStopsAtTheLatencyLimitThoughTheSystemKeepsUpBeyondIt() throws Exception {
        long[] lastSend = {0};
        lab.system.latencyNanos = number -> {
            long gap = lab.clock.nanoTime() - lastSend[0];
            lastSend[0] += gap;
            return gap < 10 * MILLI ? 80 * MILLI : MILLI;
        };
        RunResult result = lab.run(
                "producerRate: 0", "searchStartRate: 50", "latencyLimit: endToEnd.p99Ms < 50", "testDuration: 5s");

        assertThat(result.summary().get("maxRate")).isBetween(90.0, 100.0);
        assertThat(SearchStep.lowestFailure(result.search(), result.summary().get("maxRate"))
                        .orElseThrow()
                        .missed())
                .hasToString("endToEnd.p99Ms < 50");
        assertThat(RunJudge.of(result)).extracting(Judgement::verdict).containsExactly(Judgement.Verdict.MET);
    }

    @Test
    void aSlowFirstMinuteDoesNotDecideTheSearch() throws Exception {
        lab.system.capacity = second -> second < 60 ? 20 : 100;
        RunResult result = lab.run("producerRate: 0", "searchStartRate: 30", "warmupDuration: 1m", "testDuration: 2s");

        assertThat(result.summary().get("maxRate")).isBetween(90.0, 100.0);
    }

    @Test
    void aRateThatHoldsOnlyInTrialsIsNotCalledTheCapacity() throws Exception {
        lab.system.capacity = second -> 100;
        lab.listener = new RunListener() {
            @Override
            public void phaseStarted(PhaseKind kind, Duration planned) {
                if (kind.is(Phase.Trait.STEADY)) {
                    lab.system.capacity = second -> 50;
                }
            }
        };

        RunResult result = lab.run("producerRate: 0", "searchStartRate: 50", "testDuration: 3s");

        assertCheck(result, "capacity", WARN, "not for the measured time");
        assertThat(Comparisons.flaw(Sides.of(List.of(result), List.of()).get(0), "maxRate"))
                .isPresent();
    }
}
