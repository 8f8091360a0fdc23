package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.analysis.RepeatsJudge;
import io.openmessaging.benchmark.analysis.choice.PointOutcome.Standing;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The method of choosing. Points that are level in the goal's keys form a tier, and tiers are tried from the best.
 * In a tier, each point runs once; the leader gets its repeats; so do those that noise may have put behind it or past a
 * bound, while the budget lasts; and then the leader must hold on fresh runs, or the next is tried.
 */
final class Selection {

    /** On a small grid, the budget still covers the repeats of so many points. */
    private static final int LEAST_REPEATED_POINTS = 4;

    private final Goal goal;
    private final List<RunResult> runs;
    private final List<PointRuns> points;
    private final List<List<PointRuns>> tiers;
    private final Map<Goal.Figure, Noise> noises = new HashMap<>();

    Selection(Goal goal, List<RunResult> runs) {
        this.goal = goal;
        this.runs = List.copyOf(runs);
        List<PointRuns> alone = IntStream.range(0, goal.points().size())
                .mapToObj(index -> new PointRuns(goal, index, runs, List.of()))
                .toList();
        this.points = IntStream.range(0, alone.size())
                .mapToObj(index -> new PointRuns(
                        goal,
                        index,
                        runs,
                        alone.stream()
                                .filter(rival ->
                                        rival.isInTheRunning() && byKeys().compare(rival, alone.get(index)) == 0)
                                .toList()))
                .toList();
        Map<PointRuns, List<PointRuns>> level = new TreeMap<>(byKeys());
        points.forEach(point ->
                level.computeIfAbsent(point, first -> new ArrayList<>()).add(point));
        this.tiers = List.copyOf(level.values());
    }

    private Comparator<PointRuns> byKeys() {
        return Comparator.comparing(PointRuns::candidate, byKeys(goal));
    }

    /** The best first. */
    static Comparator<Goal.Candidate> byKeys(Goal goal) {
        return Comparator.comparing(
                point -> IntStream.range(0, goal.keys().size())
                        .mapToDouble(key -> (goal.keys().get(key).highest() ? -1 : 1)
                                * point.amounts().get(key))
                        .toArray(),
                Arrays::compare);
    }

    Optional<NextRun> next() {
        for (List<PointRuns> tier : tiers) {
            Optional<NextRun> next = nextIn(tier);
            if (next.isPresent() || leader(tier).isPresent()) {
                return next;
            }
        }
        return Optional.empty();
    }

    private Optional<NextRun> nextIn(List<PointRuns> tier) {
        Optional<NextRun> screening = tier.stream()
                .filter(PointRuns::isInTheRunning)
                .flatMap(point -> point.lacks(1).stream())
                .findFirst();
        if (screening.isPresent()) {
            return screening;
        }
        Optional<PointRuns> leader = leader(tier);
        return leader.flatMap(point -> point.lacks(goal.repeats()))
                .or(() -> leader.isEmpty() || runs.size() < budget() ? forARival(tier, leader) : Optional.empty())
                .or(() -> leader.flatMap(point -> point.lacks(2 * goal.repeats())));
    }

    /** For a leader's rivals: half of the full grid, less what two confirmations take. */
    private int budget() {
        int ofAPoint = goal.repeats() * goal.cases().size();
        return Math.max(
                points.size() * ofAPoint / 2 - 2 * ofAPoint,
                points.size() * goal.cases().size() + LEAST_REPEATED_POINTS * ofAPoint);
    }

    private Optional<NextRun> forARival(List<PointRuns> tier, Optional<PointRuns> leader) {
        return tier.stream()
                .filter(point ->
                        leader.isEmpty() || point.figureInDoubt().isPresent() || !isClearlyWorse(point, leader.get()))
                .sorted(Comparator.comparingInt(PointRuns::completed).thenComparing(byFigure()))
                .flatMap(point ->
                        point.isInTheRunning() ? point.lacks(goal.repeats()).stream() : secondChance(point).stream())
                .findFirst();
    }

    /** For a point that is past a bound, but by so little that noise may have put it there. */
    private Optional<NextRun> secondChance(PointRuns point) {
        List<Reading> past = point.pastTheirBounds();
        if (past.isEmpty() || !past.stream().allMatch(this::isNear)) {
            return Optional.empty();
        }
        Reading first = past.get(0);
        return point.lacks(first.figure().inCase(), (first.missed() ? 1 : 2) * goal.repeats());
    }

    private boolean isNear(Reading reading) {
        double ratio = reading.value().orElse(Double.NaN) / reading.bound();
        return ratio > 1 / RepeatsJudge.FAR_MISS
                && ratio < RepeatsJudge.FAR_MISS
                && !noise(reading.figure()).separates(reading.value().orElseThrow(), reading.runs(), reading.bound());
    }

    /** One whose confirmation has begun keeps the lead until another is clearly better, or ties would take turns. */
    private Optional<PointRuns> leader(List<PointRuns> tier) {
        List<PointRuns> running = tier.stream()
                .filter(PointRuns::isInTheRunning)
                .sorted(byFigure())
                .toList();
        return running.stream()
                .filter(point -> point.hasFreshRuns() && !isClearlyWorse(point, running.get(0)))
                .findFirst()
                .or(() -> running.stream().findFirst());
    }

    /** The best first. Without a figure, all are level. */
    private Comparator<PointRuns> byFigure() {
        int sign = goal.figures().stream().anyMatch(Goal.Criterion::highest) ? -1 : 1;
        return Comparator.comparingDouble(
                point -> Noise.mean(point.figures()).map(mean -> sign * mean).orElse(Double.POSITIVE_INFINITY));
    }

    private boolean isClearlyWorse(PointRuns point, PointRuns other) {
        return point.figures().length > 0
                && byFigure().compare(point, other) > 0
                && noise(goal.figure().orElseThrow()).separates(point.figures(), other.figures());
    }

    private Noise noise(Goal.Figure figure) {
        return noises.computeIfAbsent(
                figure,
                unknown -> Noise.of(
                        points.stream().map(point -> point.values(figure)).toList()));
    }

    Choice choice() {
        Optional<NextRun> next = next();
        Optional<PointRuns> winner = next.isPresent()
                ? Optional.empty()
                : tiers.stream().flatMap(tier -> leader(tier).stream()).findFirst();
        List<PointOutcome> outcomes = tiers.stream()
                .flatMap(tier -> tier.stream().sorted(byFigure()))
                .map(point -> outcome(point, winner))
                .toList();
        return new Choice(goal.shared(), outcomes, next, runs);
    }

    private PointOutcome outcome(PointRuns point, Optional<PointRuns> winner) {
        Standing standing = winner.map(chosen -> beside(point, chosen))
                .or(() -> point.obstacle().map(Selection::standing))
                .orElse(Standing.UNFINISHED);
        boolean couldWin = winner.stream()
                .allMatch(chosen -> byKeys().thenComparing(byFigure()).compare(point, chosen) < 0
                        || (byKeys().compare(point, chosen) == 0
                                && goal.figure().isPresent()
                                && (point.figures().length == 0
                                        || point.figureInDoubt().isPresent())));
        return new PointOutcome(
                point.candidate(),
                standing,
                Stream.of(Standing.MISSED, Standing.UNDECIDED).anyMatch(standing::equals)
                        ? point.obstacle().or(point::figureInDoubt).or(point::doubt)
                        : Optional.empty(),
                Noise.mean(standing == Standing.CHOSEN ? point.freshFigures() : point.figures()),
                couldWin,
                point.runs());
    }

    private Standing beside(PointRuns point, PointRuns winner) {
        if (point.equals(winner)) {
            return Standing.CHOSEN;
        }
        return point.obstacle().map(Selection::standing).orElseGet(() -> {
            if (byKeys().compare(point, winner) > 0) {
                return Standing.OUTRANKED;
            }
            if (isClearlyWorse(point, winner)) {
                return point.figureInDoubt().isPresent() ? Standing.UNDECIDED : Standing.WORSE;
            }
            return point.doubt().isPresent() ? Standing.UNDECIDED : Standing.TIED;
        });
    }

    private static Standing standing(Obstacle obstacle) {
        return obstacle.isMiss() ? Standing.MISSED : Standing.UNDECIDED;
    }
}
