package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A regression gate: it passes only when each interval shows that the candidate is no worse than the limit.
 *
 * @param advice for each comparison that could not be decided, what would settle it
 */
public record RegressionGate(List<Comparison> comparisons, Answer answer, List<String> advice) {
    /** From best to worst. The gate's is the worst of its comparisons'. */
    public enum Answer {
        NO_WORSE,
        CANNOT_TELL,
        INVALID,
        WORSE
    }

    /**
     * Matches the sides of two sets of runs by variant, workload and swept values, unless each set has only one.
     *
     * @param byLabels see {@link Sides#of}; with none given, labels are ignored and no commands are pooled
     * @param maxRegression a share of the baseline, such as 0.05
     */
    public static RegressionGate of(
            List<RunResult> base,
            List<RunResult> candidate,
            List<String> byLabels,
            Optional<String> metric,
            double maxRegression) {
        refuseSharedRuns(base, candidate);
        List<Side> before = sides(base, byLabels, "base");
        List<Side> after = sides(candidate, byLabels, "candidate");
        boolean single = before.size() == 1 && after.size() == 1;
        if (!single) {
            after.forEach(side -> match(side, before, "base"));
        }
        List<Comparison> comparisons = new ArrayList<>();
        List<String> advice = new ArrayList<>();
        Answer worst = Answer.NO_WORSE;
        for (Side side : before) {
            Side first = named("base", side);
            Side second = named("candidate", single ? after.get(0) : match(side, after, "candidate"));
            Comparison comparison =
                    Comparisons.between(first, second, metric, TInterval.confidenceOfEach(before.size()));
            comparisons.add(comparison);
            Answer answer = answer(comparison, maxRegression);
            if (answer == Answer.CANNOT_TELL) {
                advice.add(second.name() + ": " + whatWouldSettle(first, second, comparison, maxRegression));
                worseMedian(first, second, comparison).ifPresent(advice::add);
            }
            worst = Collections.max(List.of(worst, answer));
        }
        return new RegressionGate(comparisons, worst, advice);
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
        return run.startedAt().isEmpty() ? run.summary() : List.of(run.spec().placement(), run.startedAt());
    }

    private static List<Side> sides(List<RunResult> runs, List<String> byLabels, String role) {
        if (!byLabels.isEmpty()) {
            return Sides.of(runs, byLabels);
        }
        List<Side> sides = Sides.of(runs, List.of(Sides.BY_DRIVER));
        for (Side side : sides) {
            long commands = side.runs().stream()
                    .map(run -> run.spec().placement().study())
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
            throw new BenchmarkException("The " + role + " has " + matches.size() + " configurations that match '"
                    + side.name() + "', and needs 1. Compare results of the same drivers, workloads and sweeps.");
        }
        return matches.get(0);
    }

    private static Side named(String role, Side side) {
        return new Side(role + " " + side.name(), side.runs(), side.labels());
    }

    private static Answer answer(Comparison comparison, double limit) {
        if (Yardstick.direction(comparison.metric()) == Yardstick.Direction.NONE) {
            throw new BenchmarkException(
                    comparison.metric() + " has no better or worse. Name a rate, a time or a cost with --metric.");
        }
        if (comparison.verdict() == Comparison.Verdict.INVALID) {
            return Answer.INVALID;
        }
        if (isWithin(comparison, comparison.low(), limit) && isWithin(comparison, comparison.high(), limit)) {
            return Answer.NO_WORSE;
        }
        return comparison.verdict() == Comparison.Verdict.WORSE && !isWithin(comparison, comparison.ratio(), limit)
                ? Answer.WORSE
                : Answer.CANNOT_TELL;
    }

    private static boolean isWithin(Comparison comparison, @Nullable Double ratio, double limit) {
        return ratio != null && worseSign(comparison) * (ratio - 1) <= limit;
    }

    private static int worseSign(Comparison comparison) {
        return Yardstick.direction(comparison.metric()) == Yardstick.Direction.HIGHER ? -1 : 1;
    }

    private static String whatWouldSettle(Side base, Side candidate, Comparison comparison, double limit) {
        if (comparison.low() == null) {
            return comparison.reason();
        }
        // To pass, the interval must exclude the limit; to fail, it must exclude 1.
        double edge = isWithin(comparison, comparison.ratio(), limit) ? 1 + worseSign(comparison) * limit : 1;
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
        String median = comparison.metric().replaceFirst("\\.(p\\d+|max)Ms", ".p50Ms");
        return Optional.of(Comparisons.between(base, candidate, Optional.of(median), comparison.confidence()))
                .filter(other -> !median.equals(comparison.metric()) && other.verdict() == Comparison.Verdict.WORSE)
                .map(other -> String.format(
                        Locale.ROOT,
                        "%s: its median is worse, with a ratio of %.2f; to judge by that, use --metric %s",
                        candidate.name(),
                        other.ratio(),
                        median));
    }
}
