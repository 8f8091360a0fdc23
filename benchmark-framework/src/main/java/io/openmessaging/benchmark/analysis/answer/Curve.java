package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.SweptKey;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a throughput goes with a swept number, all else being the same.
 *
 * @param setting what tells this curve from the workload's others; empty if it has none
 * @param points the valid ones, in the key's order; at least one
 * @param knee the first point that no later one exceeds by more than 5%
 * @param limits what limited most of the runs from the knee on
 * @param excluded why each other point does not count
 */
public record Curve(
        SweptKey key,
        String setting,
        List<Score> points,
        Score knee,
        Shape shape,
        Support support,
        List<Bottleneck.Limit> limits,
        List<String> excluded)
        implements Conclusion {

    private static final int LEAST_POINTS = 3;
    private static final double FLAT = 1.05;

    /** A curve is shown to be flat once the intervals rule out a further gain of this much. */
    private static final double RULED_OUT = 1.25;

    public enum Shape {
        FLATTENS,
        /** It flattens, and its last point is lower. */
        FALLS,
        GROWING,
        TOO_FEW_POINTS
    }

    /** How far the intervals bear the shape out. */
    public enum Support {
        SHOWN,
        NOISY,
        NO_INTERVALS
    }

    /** Along the key with the most values, the highest curve first. Empty for other figures, and for other keys. */
    static List<Curve> of(Findings findings, WorkloadFindings workload, List<Score> scores) {
        if (scores.isEmpty()
                || workload.sweeps().isEmpty()
                || !workload.sweeps().get(0).isNumeric()
                || !grows(scores.get(0).metric())) {
            return List.of();
        }
        SweptKey key = workload.sweeps().get(0);
        boolean systems =
                workload.sides().stream().map(findings::system).distinct().count() > 1;
        return key.lines(scores).stream()
                .filter(line -> line.stream().anyMatch(Score::isValid))
                .map(line -> {
                    Side side = line.get(0).side();
                    String setting = Stream.of(systems ? findings.system(side) : "", key.rest(side))
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining(", "));
                    return along(key, setting, line);
                })
                .sorted(Comparator.comparing(Curve::knee, Score.BEST_FIRST))
                .toList();
    }

    private static boolean grows(Metric metric) {
        boolean throughput = metric.is(Metric.Trait.THROUGHPUT) || metric.is(Metric.Trait.OF_DRAIN);
        return throughput && metric.better() == Metric.Better.HIGHER && !metric.is(Metric.Trait.OF_PRICE);
    }

    private static Curve along(SweptKey key, String setting, List<Score> line) {
        List<Score> points = line.stream().filter(Score::isValid).toList();
        int last = points.size() - 1;
        int at = IntStream.rangeClosed(0, last)
                .filter(i -> points.stream()
                        .skip(i + 1L)
                        .allMatch(later -> later.mean() <= FLAT * points.get(i).mean()))
                .findFirst()
                .orElse(last);
        Score knee = points.get(at);
        List<Comparison> steps = at == last
                ? List.of(step(points.get(Math.max(0, last - 1)), knee))
                : points.stream().skip(at + 1L).map(later -> step(knee, later)).toList();
        Shape shape = points.size() < LEAST_POINTS ? Shape.TOO_FEW_POINTS : at == last ? Shape.GROWING : plateau(steps);
        return new Curve(
                key,
                setting,
                points,
                knee,
                shape,
                support(shape, steps),
                limits(points.subList(at, last + 1)),
                line.stream()
                        .flatMap(score -> Stream.ofNullable(score.exclusion()))
                        .toList());
    }

    private static Comparison step(Score from, Score to) {
        return Comparisons.between(
                from.side(), to.side(), Optional.of(from.metric().name()));
    }

    private static Shape plateau(List<Comparison> steps) {
        Double high = steps.get(steps.size() - 1).high();
        return high != null && high * FLAT < 1 ? Shape.FALLS : Shape.FLATTENS;
    }

    private static Support support(Shape shape, List<Comparison> steps) {
        if (steps.stream().anyMatch(step -> step.high() == null)) {
            return Support.NO_INTERVALS;
        }
        Predicate<Comparison> bearsOut = shape == Shape.GROWING
                ? step -> step.verdict() == Comparison.Verdict.BETTER
                : step -> Objects.requireNonNull(step.high()) <= RULED_OUT;
        return steps.stream().allMatch(bearsOut) ? Support.SHOWN : Support.NOISY;
    }

    private static List<Bottleneck.Limit> limits(List<Score> plateau) {
        List<Bottleneck> found = plateau.stream()
                .flatMap(score -> score.side().runsWith(score.metric().name()).stream())
                .flatMap(run -> run.measuredPhases().stream())
                .flatMap(phase -> Stream.ofNullable(phase.bottleneck()))
                .toList();
        List<Bottleneck.Limit> usual = Stream.of(Bottleneck.Limit.values())
                .filter(limit -> 2
                                * found.stream()
                                        .filter(one -> one.limits().contains(limit))
                                        .count()
                        > found.size())
                .toList();
        return usual.isEmpty() ? List.of(Bottleneck.Limit.UNKNOWN) : usual;
    }

    public Score last() {
        return points.get(points.size() - 1);
    }
}
