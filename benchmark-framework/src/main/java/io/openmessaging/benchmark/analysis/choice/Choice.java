package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What became of each point of one workload's sweep.
 *
 * @param points from the best that the goal could have had to the worst
 * @param next the run that it still needs, unless it is finished
 * @param runs never empty
 */
public record Choice(Goal goal, List<PointOutcome> points, Optional<NextRun> next, List<RunResult> runs) {
    /** One for each workload of each command that had a goal. */
    public static List<Choice> of(Findings findings) {
        return allOf(findings.runs().stream().map(NamedRun::result).toList());
    }

    public static List<Choice> allOf(List<RunResult> results) {
        Map<Object, List<RunResult>> sweeps = new LinkedHashMap<>();
        results.stream()
                .filter(Choice::covers)
                .forEach(run -> sweeps.computeIfAbsent(sweepOf(run.placement()), unseen -> new ArrayList<>())
                        .add(run));
        return sweeps.values().stream()
                .map(runs -> new Selection(goalOf(runs.get(0).placement()), runs).choice())
                .toList();
    }

    /** Whether the run is one of a choice. Such a run may miss or saturate without anything being wrong. */
    public static boolean covers(RunResult run) {
        return run.placement().aim().goal() != null;
    }

    static Object sweepOf(Placement run) {
        return List.of(run.study(), run.workload());
    }

    static Goal goalOf(Placement run) {
        return Objects.requireNonNull(run.aim().goal());
    }

    public String workload() {
        return runs.get(0).placement().workload();
    }

    /** The goal's cases, without those that a run showed to have no objective. */
    public List<String> boundedCases() {
        return goal.cases().stream()
                .filter(inCase -> runs.stream()
                        .noneMatch(run -> goal.caseOf(run.placement()).equals(inCase)
                                && run.spec().resolved().objectives().isEmpty()))
                .toList();
    }

    public Optional<PointOutcome> winner() {
        return with(PointOutcome.Standing.CHOSEN).stream().findFirst();
    }

    public List<PointOutcome> with(PointOutcome.Standing standing) {
        return points.stream().filter(point -> point.standing() == standing).toList();
    }

    /** The undecided points that would be chosen if they met the objectives. */
    public List<PointOutcome> openRivals() {
        return with(PointOutcome.Standing.UNDECIDED).stream()
                .filter(PointOutcome::couldWin)
                .toList();
    }

    /** Whether the winner, or that there is none, is known. */
    public boolean isSettled() {
        return next.isEmpty() && openRivals().isEmpty();
    }

    /** The runs that every point would have had with all its repeats. */
    public int fullGrid() {
        return goal.points().size() * goal.cases().size() * goal.repeats();
    }

    /** A run that broke early has no declaration of what the others measured. */
    public Metric metric(String figure) {
        return runs.stream()
                .filter(run -> run.figure(figure).isPresent())
                .findFirst()
                .orElse(runs.get(0))
                .metric(figure);
    }
}
