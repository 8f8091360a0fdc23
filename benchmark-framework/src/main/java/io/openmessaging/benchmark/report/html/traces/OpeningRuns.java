package io.openmessaging.benchmark.report.html.traces;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.detail.TypicalRun;
import io.openmessaging.benchmark.result.Phase;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The runs that are drawn before the reader chooses: a typical one of each side, workload by workload. */
final class OpeningRuns {
    private static final int MAX_SIDES = 6;
    private static final int MAX_OPEN_WORKLOADS = 3;

    private OpeningRuns() {}

    static List<NamedRun> of(Findings findings) {
        return findings.workloads().stream()
                .flatMap(workload -> sides(workload, findings).stream())
                .flatMap(side -> drawable(findings, side).stream())
                .toList();
    }

    /** The workloads whose charts start open: those in which something happens, or else those that are timed. */
    static List<String> leadingWorkloads(List<NamedRun> opening) {
        List<NamedRun> timed = opening.stream().filter(run -> !run.isTest()).toList();
        List<NamedRun> eventful = timed.stream()
                .filter(run -> run.result().has(Phase.Trait.DRAINS)
                        || run.result().phases().stream().anyMatch(phase -> phase.role() == Phase.Role.OVERLAY))
                .toList();
        List<NamedRun> leading = eventful.isEmpty() ? timed : eventful;
        return leading.stream()
                .map(run -> run.side().workload())
                .distinct()
                .limit(MAX_OPEN_WORKLOADS)
                .toList();
    }

    /** Of many sides, the best and those that it is set against. */
    private static List<Side> sides(WorkloadFindings workload, Findings findings) {
        List<Side> sides = workload.sides().stream()
                .filter(side -> drawable(findings, side).isPresent())
                .toList();
        if (sides.size() <= MAX_SIDES) {
            return sides;
        }
        Side best =
                Score.best(workload.scores(workload.judged())).map(Score::side).orElse(sides.get(0));
        Stream<Side> others = findings.hasSeveralSystems()
                ? sides.stream().filter(side -> side.swept().equals(best.swept()))
                : Stream.of(sides.get(0), sides.get(sides.size() - 1));
        return Stream.concat(Stream.of(best), others.filter(side -> !side.name().equals(best.name())))
                .limit(MAX_SIDES)
                .toList();
    }

    private static Optional<NamedRun> drawable(Findings findings, Side side) {
        return Stream.concat(Stream.of(TypicalRun.of(findings, side)), findings.runs(side).stream())
                .filter(run -> !run.result().timeline().series().isEmpty()
                        || !run.result().percentiles().isEmpty())
                .findFirst();
    }
}
