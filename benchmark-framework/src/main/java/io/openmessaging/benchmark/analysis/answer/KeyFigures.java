package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** The few figures that bear on a workload's answer. */
public final class KeyFigures {
    private static final int MAX_FIGURES = 5;
    private static final int MAX_EXPLAINING = 2;

    /** Sides whose means lie further apart than this ratio differ in a figure. */
    private static final double APART = 1.2;

    private KeyFigures() {}

    /**
     * The judged figure, those that the study asks about or bounds, any headroom, those that show what the sides'
     * settings did, and then a throughput and a latency.
     */
    public static List<Metric> of(Findings findings, WorkloadFindings workload) {
        List<Side> sides = workload.sides();
        List<String> names = new ArrayList<>(List.of(workload.judged().name()));
        Optional.ofNullable(sides.get(0).aim().goal())
                .ifPresent(goal -> goal.figures().forEach(by -> names.add(0, by.name())));
        names.addAll(sides.get(0).aim().figures());
        sides.get(0).spec().resolved().objectives().forEach(objective -> names.add(objective.figure()));
        names.add(Names.MAX_SCALE);
        names.addAll(explaining(sides));
        List<Metric> headlines = findings.figures().headlines().stream()
                .filter(metric -> has(sides, metric.name()))
                .toList();
        headlines.stream()
                .filter(metric -> metric.is(Metric.Trait.THROUGHPUT))
                // Beside a month's cost, work per cent would say it twice.
                .filter(metric -> !metric.is(Metric.Trait.OF_PRICE) || !names.contains(Names.COST_PER_MONTH))
                .findFirst()
                .ifPresent(metric -> names.add(metric.name()));
        headlines.stream()
                .filter(MainFigures::isWait)
                .min(Comparator.comparing(metric -> !metric.is(Metric.Trait.OF_CONSUMERS)))
                .ifPresent(metric -> names.add(metric.name()));
        return names.stream()
                .distinct()
                .filter(name -> has(sides, name))
                .limit(MAX_FIGURES)
                .map(findings::metric)
                .toList();
    }

    private static boolean has(List<Side> sides, String figure) {
        return sides.stream()
                .flatMap(side -> side.runs().stream())
                .anyMatch(run -> MainFigures.isIn(figure, run.summary()));
    }

    /** Those in which the sides differ most. */
    private static List<String> explaining(List<Side> sides) {
        return sides.stream()
                .flatMap(side -> side.runs().get(0).metrics().stream())
                .filter(metric -> metric.is(Metric.Trait.EXPLAINS))
                .map(Metric::name)
                .distinct()
                .filter(name -> spread(sides, name) > APART)
                .sorted(Comparator.comparingDouble(name -> -spread(sides, name)))
                .limit(MAX_EXPLAINING)
                .toList();
    }

    private static double spread(List<Side> sides, String figure) {
        DoubleSummaryStatistics means = sides.stream()
                .flatMap(side -> Estimate.of(side, figure).stream())
                .mapToDouble(Estimate::mean)
                .summaryStatistics();
        return means.getCount() < 2 ? 1 : means.getMax() / means.getMin();
    }
}
