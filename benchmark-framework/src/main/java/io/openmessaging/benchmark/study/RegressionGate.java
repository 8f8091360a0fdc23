package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A regression gate: it fails when a candidate is shown to be worse, by an estimate beyond the limit.
 *
 * @param maxRegression a share of the baseline, such as 0.05
 */
public record RegressionGate(List<Comparison> comparisons, double maxRegression) {
    /** Matches the sides of two sets of runs by variant, workload and swept values, unless each set has only one. */
    public static RegressionGate of(
            List<RunResult> base, List<RunResult> candidate, Optional<String> metric, double maxRegression) {
        List<Side> before = Sides.ofOneSystem(base);
        List<Side> after = Sides.ofOneSystem(candidate);
        boolean single = before.size() == 1 && after.size() == 1;
        if (!single) {
            after.forEach(side -> match(side, before, "base"));
        }
        List<Comparison> comparisons = new ArrayList<>();
        for (Side side : before) {
            Side other = single ? after.get(0) : match(side, after, "candidate");
            comparisons.add(Comparisons.between(named("base", side), named("candidate", other), metric));
        }
        return new RegressionGate(comparisons, maxRegression);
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

    public boolean isInvalid() {
        return comparisons.stream().anyMatch(comparison -> comparison.verdict() == Comparison.Verdict.INVALID);
    }

    /** Some pair is sound, but has too few runs for a verdict. */
    public boolean lacksRuns() {
        return comparisons.stream()
                .anyMatch(comparison -> comparison.verdict() != Comparison.Verdict.INVALID && comparison.low() == null);
    }

    public boolean regressed() {
        return comparisons.stream()
                .anyMatch(comparison ->
                        comparison.verdict() == Comparison.Verdict.WORSE && exceeds(comparison, comparison.ratio()));
    }

    /** The runs are too noisy to rule out a regression beyond the limit. */
    public boolean mayHideRegression() {
        return comparisons.stream()
                .anyMatch(
                        comparison -> exceeds(comparison, comparison.low()) || exceeds(comparison, comparison.high()));
    }

    private boolean exceeds(Comparison comparison, @Nullable Double ratio) {
        return ratio != null && (Yardstick.higherIsBetter(comparison.metric()) ? 1 - ratio : ratio - 1) > maxRegression;
    }
}
