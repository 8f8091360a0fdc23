package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How much worse one figure may get.
 *
 * @param figure empty for the usual one of each kind of run
 * @param share of the baseline, such as 0.05
 */
public record Tolerance(Optional<String> figure, double share) {
    /** Of several figures, those that the runs have, since workloads differ. All of them if the runs have none. */
    public static List<Tolerance> applying(List<Tolerance> all, List<RunResult> runs) {
        List<Tolerance> present = all.stream()
                .filter(each -> each.figure.isEmpty()
                        || runs.stream().anyMatch(run -> MainFigures.isIn(each.figure.get(), run.summary())))
                .toList();
        return present.isEmpty() ? all : present;
    }

    /** Refuses a figure that has no better or worse. */
    public Metric metric(List<Side> sides) {
        Metric metric = JudgedMetric.of(sides, figure);
        if (metric.better() == Metric.Better.NEITHER) {
            throw new BenchmarkException(
                    metric.name() + " has no better or worse. Name a rate, a time or a cost with --metric.");
        }
        return metric;
    }

    /** Of a ratio to the baseline. */
    public boolean allows(Metric metric, @Nullable Double ratio) {
        return ratio != null && worseSign(metric) * (ratio - 1) <= share;
    }

    /** The worst ratio that passes. */
    double edge(Metric metric) {
        return 1 + worseSign(metric) * share;
    }

    /** 1 where more is worse, and -1 where less is. */
    public static int worseSign(Metric metric) {
        return metric.better() == Metric.Better.HIGHER ? -1 : 1;
    }
}
