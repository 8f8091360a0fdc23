package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.run.messaging.TrialTest;
import io.openmessaging.benchmark.run.recording.RunListener;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search through the real engine. {@link TrialTest} has the high rates, which cost too much here. */
class SearchTest extends LabTest {
    @BeforeEach
    void leaveTheHostOut() {
        lab.probes = false;
    }

    @ParameterizedTest
    @CsvSource({"100, 700, 50", "3000, 3000, 1000", "2000, 5000, 50"})
    void aLongLatencyDoesNotLowerTheAnswer(int leastMs, int mostMs, int startRate) throws Exception {
        lab.system.capacity = second -> 100;
        lab.system.latencyNanos = number -> new SplittableRandom(number).nextLong(leastMs, mostMs + 1) * MILLI;
        RunResult result = lab.run("producerRate: 0", "searchStartRate: " + startRate);

        assertBracketed(result, 100);
        // The measured time begins with the pipeline full.
        Stream.of("publish.rate", "consume.rate")
                .forEach(rate -> assertThat(result.summary().get(rate))
                        .as(rate)
                        .isCloseTo(result.summary().get("maxRate"), withinPercentage(3)));
        List.of("rate", "errors", "capacity").forEach(name -> assertCheck(result, name, PASS));
        assertThat(result.check("steady").stream()).allMatch(check -> check.verdict() == PASS);
    }

    @Test
    void sendsThatTrialsHadRefusedFailNothing() throws Exception {
        lab.system.refusesAbove = 200;
        RunResult result = lab.run("producerRate: 0", "searchStartRate: 100", "testDuration: 2s");

        assertBracketed(result, 200);
        assertThat(result.totals().failed()).isPositive();
        assertCheck(result, "errors", PASS, "after the search");
        assertCheck(result, "capacity", PASS, "sends failed");
    }

    @Test
    void aSendThatFailsInTheMeasuredTimeStillFailsTheRun() throws Exception {
        lab.system.refusesAbove = 100;
        lab.listener = new RunListener() {
            @Override
            public void phaseStarted(PhaseKind kind, Duration planned) {
                lab.system.rejects = number -> kind.is(Phase.Trait.STEADY) && number % 100 == 0;
            }
        };

        assertCheck(lab.run("producerRate: 0", "searchStartRate: 50", "testDuration: 2s"), "errors", FAIL, "failed");
    }

    @ParameterizedTest
    @CsvSource({"generator.compilerPercent, 60", "process.compilerPercent@host/broker-1, 1000000"})
    void failuresWhileACompilerIsBusyDoNotEndTheSearchButItEnds(String gauge, int busySeconds) throws Exception {
        lab.system.capacity = second -> second < 55 ? 20 : 60;
        lab.listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                interval.metrics().gauge(gauge, "%", interval.index() < busySeconds ? 80 : 0);
            }
        };

        assertBracketed(lab.run("producerRate: 0", "searchStartRate: 19", "testDuration: 1s"), 60);
    }

    @Test
    void aFailureThatALaterTrialOverturnedDoesNotNarrowTheResolution() {
        List<SearchStep> steps = List.of(step(104, false), step(100, true), step(98.5, false), step(98.5, true));

        assertThat(SearchStep.lowestFailure(steps, 98)).contains(step(104, false));
    }

    private static SearchStep step(double rate, boolean held) {
        return new SearchStep(rate, held, "", Map.of());
    }

    private static void assertBracketed(RunResult result, double capacity) {
        double found = result.summary().get("maxRate");
        assertThat(found).as("%s", result.search()).isBetween(0.9 * capacity, capacity);
        assertThat(found * SearchStep.withResolution(result).summary().get("maxRate.resolution"))
                .isBetween(capacity, 1.09 * found);
    }
}
