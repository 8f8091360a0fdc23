package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.analysis.choice.PointOutcome.Standing;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.spi.Metric;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The trade-off among the points that nothing rules out.
 *
 * @param figures those of the goal's that they all have, and that are better one way
 */
public record Frontier(Choice choice, List<Goal.Figure> figures, List<PointOutcome> points) {
    private static final Set<Standing> ELIGIBLE = EnumSet.of(Standing.CHOSEN, Standing.TIED, Standing.WORSE);

    public static Frontier of(Choice choice) {
        List<PointOutcome> points = choice.points().stream()
                .filter(point -> ELIGIBLE.contains(point.standing()))
                .toList();
        return new Frontier(
                choice,
                choice.goal().frontier().stream()
                        .filter(figure -> choice.metric(figure.name()).better() != Metric.Better.NEITHER
                                && points.stream()
                                        .allMatch(point -> point.mean(figure).isPresent()))
                        .toList(),
                points);
    }

    /** The objectives on this figure that all these points were held to. */
    public List<Objective> bounds(Goal.Figure on) {
        List<List<Objective>> ofRuns = points.stream()
                .flatMap(point -> point.runsIn(on.inCase()).stream())
                .map(run -> run.spec().resolved().objectives())
                .toList();
        return ofRuns.stream()
                .flatMap(List::stream)
                .distinct()
                .filter(objective -> objective.figure().equals(on.name())
                        && ofRuns.stream().allMatch(own -> own.contains(objective)))
                .toList();
    }

    /** The points that no other matches in all of these figures and beats in one. */
    public List<PointOutcome> unbeaten(List<Goal.Figure> in) {
        return points.stream()
                .filter(point -> points.stream().noneMatch(rival -> beats(rival, point, in)))
                .toList();
    }

    private boolean beats(PointOutcome rival, PointOutcome point, List<Goal.Figure> in) {
        return in.stream().allMatch(figure -> lead(rival, point, figure) >= 0)
                && in.stream().anyMatch(figure -> lead(rival, point, figure) > 0);
    }

    private double lead(PointOutcome rival, PointOutcome point, Goal.Figure figure) {
        double gap = rival.mean(figure).orElseThrow() - point.mean(figure).orElseThrow();
        return choice.metric(figure.name()).better() == Metric.Better.HIGHER ? gap : -gap;
    }
}
