package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.analysis.cost.CostFairness;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.study.StudyOutcome;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A regression gate: it passes only when each interval shows that the candidate is no worse than the limit.
 *
 * @param candidates the sides whose objectives must be met too
 */
public record RegressionGate(List<Ruling> rulings, List<Side> candidates) {
    /**
     * One figure of one configuration.
     *
     * @param advice what would settle it, or why a comparison that looks fine is not
     */
    public record Ruling(Comparison comparison, Tolerance tolerance, Answer answer, List<String> advice) {}

    /** From best to worst. The gate's is the worst of its comparisons'. */
    public enum Answer {
        NO_WORSE,
        CANNOT_TELL,
        INVALID,
        WORSE
    }

    /** Of the comparisons, without the objectives. */
    public Answer answer() {
        return rulings.stream()
                .map(Ruling::answer)
                .max(Comparator.naturalOrder())
                .orElse(Answer.CANNOT_TELL);
    }

    public List<Comparison> comparisons() {
        return rulings.stream().map(Ruling::comparison).toList();
    }

    /** Two sides, and what the second is held to. */
    public record Pair(Side base, Side candidate, Tolerance tolerance) {}

    /**
     * Matches the sides of two sets of runs by variant, workload and swept values, unless each set has only one.
     *
     * @param byLabels see {@link Sides#of}; with none given, labels are ignored and no commands are pooled
     * @param tolerances all the comparisons that these give share one 5% risk
     */
    public static RegressionGate of(
            List<RunResult> base, List<RunResult> candidate, List<String> byLabels, List<Tolerance> tolerances) {
        return of(base, candidate, byLabels, tolerances, Map.of());
    }

    /** As above, but the workloads named in {@code paired} are judged by the pairs given for them. */
    public static RegressionGate of(
            List<RunResult> base,
            List<RunResult> candidate,
            List<String> byLabels,
            List<Tolerance> tolerances,
            Map<String, List<Pair>> paired) {
        refuseSharedRuns(base, candidate);
        List<Side> before = sides(base, byLabels, "base").stream()
                .filter(side -> !paired.containsKey(side.workload()))
                .toList();
        List<Side> candidates = sides(candidate, byLabels, "candidate");
        List<Side> after = candidates.stream()
                .filter(side -> !paired.containsKey(side.workload()))
                .toList();
        boolean single = before.size() == 1 && after.size() == 1;
        if (!single) {
            after.forEach(side -> match(side, before, "base"));
        }
        List<Pair> pairs = new ArrayList<>();
        for (Side side : before) {
            Side first = named("base", side);
            Side second = named("candidate", single ? after.get(0) : match(side, after, "candidate"));
            Tolerance.applying(tolerances, Side.runsOf(List.of(first, second)))
                    .forEach(tolerance -> pairs.add(new Pair(first, second, tolerance)));
        }
        paired.values().forEach(pairs::addAll);
        double confidence = TInterval.confidenceOfEach(Math.max(1, pairs.size()));
        return new RegressionGate(
                pairs.stream()
                        .map(pair -> rule(pair.base, pair.candidate, pair.tolerance, confidence))
                        .toList(),
                candidates);
    }

    private static Ruling rule(Side base, Side candidate, Tolerance tolerance, double confidence) {
        Metric metric = tolerance.metric(List.of(base, candidate));
        Comparison comparison = Comparisons.between(base, candidate, tolerance.figure(), confidence);
        Answer answer = answer(comparison, tolerance, metric);
        if (answer == Answer.CANNOT_TELL) {
            Comparison even =
                    Comparisons.between(base, candidate, tolerance.figure(), confidence, Fairness::doubtInItsFavour);
            if (answer(even, tolerance, metric) == Answer.WORSE) {
                return new Ruling(
                        even,
                        tolerance,
                        Answer.WORSE,
                        List.of("it may be worse still, since "
                                + Fairness.doubt(base, metric.name()).orElseThrow()));
            }
        }
        Optional<String> shortfall = Fairness.shortfall(candidate, base, metric.name());
        Optional<String> gap = unfinished(base).or(() -> unfinished(candidate)).or(() -> lighter(candidate, base));
        List<String> advice = new ArrayList<>();
        if (answer == Answer.NO_WORSE && (shortfall.isPresent() || gap.isPresent())) {
            answer = shortfall.isPresent() ? Answer.INVALID : Answer.CANNOT_TELL;
            advice.add(shortfall.or(() -> gap).orElseThrow());
        } else if (answer == Answer.CANNOT_TELL) {
            // To pass, the interval must exclude the limit; to fail, it must exclude 1.
            double edge = tolerance.allows(metric, comparison.ratio()) ? tolerance.edge(metric) : 1;
            advice.add(candidate.name() + ": " + whatWouldSettle(base, candidate, comparison, edge));
            worseMedian(base, candidate, comparison).ifPresent(advice::add);
        }
        advice.addAll(CostFairness.caveats(candidate, metric));
        return new Ruling(comparison, tolerance, answer, advice);
    }

    /** The run that was killed may be the one that hung. */
    public static Optional<String> unfinished(Side side) {
        return side.runs().stream()
                .filter(run -> !run.completed() && !StudyOutcome.wasCompleted(run, side.runs()))
                .findFirst()
                .map(run -> "a run of " + side.name() + " did not finish; complete it with --resume");
    }

    private static Optional<String> lighter(Side candidate, Side base) {
        return statedRate(candidate) > 0 && statedRate(candidate) < statedRate(base)
                ? Optional.of(candidate.name() + " had a lighter load than " + base.name() + "; give both one rate")
                : Optional.empty();
    }

    /** 0 where the system sets the pace. */
    private static double statedRate(Side side) {
        RunResult run = side.runs().get(0);
        return run.figure(Names.MAX_RATE).isPresent() ? 0 : run.steadyTarget().orElse(0.0);
    }

    private static void refuseSharedRuns(List<RunResult> base, List<RunResult> candidate) {
        Set<Object> known = base.stream().map(RegressionGate::identity).collect(Collectors.toSet());
        long shared = candidate.stream()
                .map(RegressionGate::identity)
                .filter(known::contains)
                .count();
        if (shared > 0) {
            throw new BenchmarkException("The base and the candidate share " + shared
                    + " of their runs. Name two folders, each with the results of its own command.");
        }
    }

    /** OMB's files have no time, and take their placement from their path, which a copy does not share. */
    private static Object identity(RunResult run) {
        return run.startedAt().isEmpty() ? run.summary() : List.of(run.placement(), run.startedAt());
    }

    private static List<Side> sides(List<RunResult> runs, List<String> byLabels, String role) {
        if (!byLabels.isEmpty()) {
            return Sides.of(runs, byLabels);
        }
        List<Side> sides = Sides.of(runs, List.of(Sides.BY_DRIVER));
        for (Side side : sides) {
            long commands = side.runs().stream()
                    .map(run -> run.placement().study())
                    .distinct()
                    .count();
            if (commands > 1) {
                throw new BenchmarkException("The " + role + " holds runs of '" + side.name() + "' from " + commands
                        + " commands. Give each command its own --results folder, or pool them with --by "
                        + Sides.BY_DRIVER + ".");
            }
        }
        return sides;
    }

    private static Side match(Side side, List<Side> others, String role) {
        List<Side> matches = others.stream()
                .filter(other -> other.variant().equals(side.variant())
                        && other.workload().equals(side.workload())
                        && other.swept().equals(side.swept()))
                .toList();
        if (matches.size() != 1) {
            throw new BenchmarkException(
                    "The " + role + " has " + matches.size() + " configurations that match '" + side.name()
                            + "', and needs 1. Compare results of the same drivers, workloads and sweeps, and give each command its own --results folder.");
        }
        return matches.get(0);
    }

    private static Side named(String role, Side side) {
        return new Side(role + " " + side.name(), side.runs(), side.labels());
    }

    private static Answer answer(Comparison comparison, Tolerance tolerance, Metric metric) {
        if (comparison.verdict() == Comparison.Verdict.INVALID) {
            return Answer.INVALID;
        }
        Estimate excess = comparison.excess();
        Estimate base = comparison.baselineEstimate();
        if (excess != null && base != null) {
            double allowed = tolerance.share() * base.mean();
            boolean worse = comparison.verdict() == Comparison.Verdict.WORSE && excess.mean() > allowed;
            return excess.high() != null && excess.high() <= allowed
                    ? Answer.NO_WORSE
                    : worse ? Answer.WORSE : Answer.CANNOT_TELL;
        }
        if (tolerance.allows(metric, comparison.low()) && tolerance.allows(metric, comparison.high())) {
            return Answer.NO_WORSE;
        }
        return comparison.verdict() == Comparison.Verdict.WORSE && !tolerance.allows(metric, comparison.ratio())
                ? Answer.WORSE
                : Answer.CANNOT_TELL;
    }

    private static String whatWouldSettle(Side base, Side candidate, Comparison comparison, double edge) {
        if (comparison.low() == null) {
            return comparison.reason().isEmpty() ? "more --repeats may settle it" : comparison.reason();
        }
        OptionalInt runs = Comparisons.logRatio(base, candidate, comparison.metric(), comparison.confidence())
                .orElseThrow()
                .runsToExclude(Math.log(edge));
        return runs.isPresent()
                ? "if the ratio and the noise stay as they are, running both anew with --repeats " + runs.getAsInt()
                        + " should settle it"
                : "the ratio is so near the limit that no practical number of repeats would settle it; change --max-regression";
    }

    /** A tail is noisy, and may hide a change that is plain in the median. */
    private static Optional<String> worseMedian(Side base, Side candidate, Comparison comparison) {
        return Declarations.origins(comparison.metric())
                .filter(latency -> Figures.isOrderStatistic(comparison.metric()))
                .map(Statistic.P50::of)
                .filter(median -> !median.equals(comparison.metric()))
                .map(median -> Comparisons.between(base, candidate, Optional.of(median), comparison.confidence()))
                .filter(other -> other.verdict() == Comparison.Verdict.WORSE && other.ratio() != null)
                .map(other -> candidate.name() + ": its median is worse, with a ratio of "
                        + Numbers.ratio(Objects.requireNonNull(other.ratio())) + "; to judge by that, use --metric "
                        + other.metric())
                .findFirst();
    }
}
