package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.report.wording.AnswerText;
import io.openmessaging.benchmark.report.wording.FaultTable;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.study.Runs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultAnswerTest {
    private static final String READS = "paused.partitionSeconds";

    @Test
    void differentOperationsGetARowEachAndAreRankedByTheirCostAlone() {
        Findings findings = Findings.of(all(
                runs("crash", "broker-kill", 36, 40),
                runs("graceful stop", "broker-restart", 0, 0),
                runs("deploy", "consumer-restart", 8, 8),
                runs("new broker", "broker-add", 1, 1)));

        assertThat(AnswerText.of(Answer.of(findings)))
                .containsExactly(
                        "Of 4 faults, crash cost most: recovery took 9.50 s, with 38.0 partition-seconds without reads.",
                        "graceful stop cost least: the clients saw no trouble.",
                        "Between them, from the cheapest, with their partition-seconds without reads: new broker, 1.00; deploy, 8.00.",
                        "Over all runs, a loss cannot be ruled out.");
        assertThat(FaultTable.of(findings).orElseThrow().rows())
                .hasSize(4)
                .contains(new FaultTable.Row("crash", List.of("9.50", "38.0"), List.of("9.00-10.0", "36.0-40.0")));
    }

    @Test
    void aFaultThatHadNoEffectIsNotCalledHarmless() {
        RunResult run = runs("Kafka", "command", 0)
                .get(0)
                .withFaults(
                        List.of(new FaultRecord(
                                "command", "command", Proof.noEffect("nothing changed"), Map.of(), null)),
                        List.of());

        assertThat(AnswerText.of(Answer.of(Findings.of(List.of(run)))))
                .startsWith("command had no effect: nothing changed.")
                .noneMatch(sentence -> sentence.contains("no trouble"));
    }

    @Test
    void aFaultThatOutlastedTheLoadIsNotRankedAndPassesNoGate() {
        List<RunResult> cut = recorded(runs("roll", "rolling-restart", 1, 1, 1), true);
        List<RunResult> whole = recorded(runs("whole", "rolling-restart", 36, 38, 40), false);

        assertThat(gate(whole, cut).answer()).isEqualTo(RegressionGate.Answer.CANNOT_TELL);
        Findings findings = Findings.of(all(cut, runs("crash", "broker-kill", 36), runs("stop", "broker-restart", 8)));
        assertThat(AnswerText.of(Answer.of(findings)).get(0)).startsWith("Of 2 faults seen in full, crash cost most");
        assertThat(FaultTable.of(findings).orElseThrow().rows())
                .extracting(FaultTable.Row::label)
                .contains("roll (unfinished)");
    }

    @Test
    void aRecoveryThatWasTimedInAnotherWayDoesNotCompare() {
        assertThat(gate(runs("old", "broker-kill", 36, 38, 40), recorded(runs("new", "broker-kill", 8, 9, 10), false))
                        .answer())
                .isEqualTo(RegressionGate.Answer.INVALID);
    }

    private static List<RunResult> recorded(List<RunResult> runs, boolean outlasted) {
        String name = runs.get(0).phasesWith(Phase.Trait.FAULT).get(0).name();
        FaultRecord record = new FaultRecord(name, name, Proof.happened("seen"), Map.of(), null, outlasted);
        return runs.stream()
                .map(run -> run.withFaults(List.of(record), List.of()))
                .toList();
    }

    @Test
    void aCostOfZeroIsComparedByTheDifference() {
        List<RunResult> none = runs("none", "broker-kill", 0, 0, 0);
        List<RunResult> some = runs("some", "broker-kill", 36, 38, 40);
        List<RunResult> once = runs("once", "broker-kill", 0, 0, 3);

        assertThat(gate(none, some).answer()).isEqualTo(RegressionGate.Answer.WORSE);
        assertThat(gate(some, none).answer()).isEqualTo(RegressionGate.Answer.NO_WORSE);
        assertThat(gate(none, runs("again", "broker-kill", 0, 0, 0)).answer())
                .isEqualTo(RegressionGate.Answer.NO_WORSE);
        assertThat(gate(none, once).answer()).isEqualTo(RegressionGate.Answer.CANNOT_TELL);
        Comparison better = gate(some, none).comparisons().get(0);
        assertThat(better.verdict()).isEqualTo(Comparison.Verdict.BETTER);
        assertThat(better.excess().mean()).isEqualTo(-9.5);
    }

    private static RegressionGate gate(List<RunResult> base, List<RunResult> candidate) {
        return RegressionGate.of(
                base, candidate, List.of(), List.of(new Tolerance(Optional.of("recovery.seconds"), 0.05)));
    }

    @SafeVarargs
    private static List<RunResult> all(List<RunResult>... sides) {
        Stream<RunResult> runs = Stream.empty();
        for (List<RunResult> side : sides) {
            runs = Stream.concat(runs, side.stream());
        }
        return runs.toList();
    }

    /** A run for each cost, on four partitions. */
    private static List<RunResult> runs(String side, String type, double... costs) {
        return IntStream.range(0, costs.length)
                .mapToObj(i -> Runs.of(side)
                        .workload("faults", List.of(Map.of("type", type, "at", "2s")))
                        .figure("endToEnd.p99Ms", 900)
                        .figure("recovery.seconds", costs[i] / 4)
                        .phases(
                                Phase.of(PhaseKind.MEASURE, 0, 20, 1000.0, Map.of()),
                                Phase.of(
                                        PhaseKind.of(type, Phase.Role.OVERLAY, Phase.Trait.FAULT),
                                        2,
                                        5,
                                        null,
                                        Map.of(READS, costs[i], "recovery.seconds", costs[i] / 4)))
                        .run(i + 1))
                .toList();
    }
}
