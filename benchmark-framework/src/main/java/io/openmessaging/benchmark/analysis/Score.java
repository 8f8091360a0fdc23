package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One side's estimate of one figure.
 *
 * @param flaw why the figure cannot be believed, if it cannot
 * @param exclusion that, or why it cannot be set beside the other sides of its workload
 */
public record Score(
        Side side,
        Metric metric,
        Estimate estimate,
        @Nullable String flaw,
        @Nullable String exclusion) {
    public static final Comparator<Score> BEST_FIRST = Comparator.comparingDouble(
            score -> score.metric.better() == Metric.Better.HIGHER ? -score.mean() : score.mean());

    /** For each of one workload's sides that has the figure. */
    public static List<Score> of(List<Side> sides, Metric metric) {
        return of(sides, metric, Fairness.excluded(sides, metric.name()));
    }

    static List<Score> of(List<Side> sides, Metric metric, Map<String, String> excluded) {
        return sides.stream()
                .flatMap(side -> Estimate.of(side, metric.name())
                        .map(estimate -> new Score(
                                side,
                                metric,
                                estimate,
                                Comparisons.flaw(side, metric.name()).orElse(null),
                                excluded.get(side.name())))
                        .stream())
                .toList();
    }

    /** Among the valid ones. Empty for a figure that has no better or worse. */
    public static Optional<Score> best(List<Score> scores) {
        return scores.stream()
                .filter(score -> score.isValid() && score.metric.better() != Metric.Better.NEITHER)
                .min(BEST_FIRST);
    }

    public boolean isValid() {
        return exclusion == null;
    }

    public double mean() {
        return estimate.mean();
    }

    /** Whether this is a percentile of too few samples to be believed. */
    public boolean isThin() {
        return side.runsWith(metric.name()).stream().anyMatch(run -> Figures.isThin(metric.name(), run.summary()));
    }
}
