package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which of the figures of some runs a reader wants first. A driver adds its own by declaring them {@code HEADLINE}.
 *
 * @param latencies the names of the main histograms
 * @param others the figures that sum a run up beside its rates and latencies
 */
public record MainFigures(List<RunResult> runs, List<String> latencies, List<String> others) {
    private static final List<String> WORK =
            List.of(Names.ACKNOWLEDGED, Names.RECEIVED, Names.DRAINED_BYTES, Names.COMPLETED, Names.SUSTAINED_BYTES);
    /** OMB's definitions, which are shown first only for a run that lacks ours. */
    private static final Map<String, String> STAND_INS =
            Map.of(Names.PUBLISH, Names.SERVICE, Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP);

    static MainFigures of(List<RunResult> runs) {
        List<Metric> headlines = runs.stream()
                .flatMap(run -> run.declarations().all().stream())
                .filter(metric -> metric.is(Metric.Trait.HEADLINE))
                .distinct()
                .sorted(Comparator.comparing(
                        metric -> !metric.is(Metric.Trait.FROM_DUE_TIME) && !metric.is(Metric.Trait.JUDGED)))
                .toList();
        Set<String> latencies = new LinkedHashSet<>();
        Set<String> others = new LinkedHashSet<>();
        // At a fixed rate these say only that the rate was kept.
        if (runs.stream()
                .anyMatch(
                        run -> run.closedLoop() && run.figure(Names.TOTAL_PEAK).isPresent())) {
            others.addAll(List.of(Names.TOTAL_THROUGHPUT, Names.TOTAL_PEAK, Names.TOTAL_VARIATION));
        }
        others.addAll(List.of(Names.RECOVERY, Names.UNAVAILABLE, Names.PAUSED));
        for (Metric metric : headlines) {
            String name = metric.name();
            String standIn = STAND_INS.getOrDefault(name, name);
            if (!metric.is(Metric.Trait.LATENCY)) {
                others.add(name);
            } else if (runs.stream().anyMatch(run -> hasLatency(run, name))) {
                latencies.add(name);
            }
            if (runs.stream().anyMatch(run -> !hasLatency(run, name) && hasLatency(run, standIn))) {
                latencies.add(standIn);
            }
        }
        return new MainFigures(runs, List.copyOf(latencies), List.copyOf(others));
    }

    private static boolean hasLatency(RunResult run, String latency) {
        return Stream.of(Statistic.P50, Statistic.P99, Statistic.MISSING)
                .map(statistic -> statistic.of(latency))
                .anyMatch(name ->
                        isIn(name, run.summary()) || run.timeline().series().containsKey(name));
    }

    /** With a value, or a lower bound. */
    public static boolean isIn(String figure, Map<String, Double> summary) {
        return summary.containsKey(figure) || summary.containsKey(Figures.atLeast(figure));
    }

    /** Whether the figure is a time that a queue or a late generator draws out. */
    public static boolean isWait(Metric metric) {
        return metric.unit().equals("ms");
    }

    /** A run that broke early has no declaration of what the others measured. */
    public static Metric metric(List<RunResult> runs, String figure) {
        return runs.stream()
                .filter(run -> isIn(figure, run.summary()) || run.units().containsKey(figure))
                .findFirst()
                .orElse(runs.get(0))
                .metric(figure);
    }

    public Metric metric(String figure) {
        return metric(runs, figure);
    }

    /** A counter for each thing that the load did, such as publishing or fetching, from which its rates are named. */
    public List<String> activities() {
        return Stream.concat(
                        WORK.stream(),
                        latencies.stream()
                                .filter(name -> !STAND_INS.containsKey(name))
                                .map(name -> name + ".bytes"))
                .toList();
    }

    /** A few figures that sum a run up: how much went through, and how fast. */
    public List<Metric> headlines() {
        List<String> names = new ArrayList<>(List.of(Names.MESSAGES_PER_CENT, Names.MAX_RATE));
        activities().stream().map(Statistic.RATE::of).filter(this::has).limit(1).forEach(names::add);
        activities().stream().map(Statistic.THROUGHPUT::of).forEach(names::add);
        latencies.stream().map(Statistic.P99::of).forEach(names::add);
        names.addAll(others);
        return names.stream().filter(this::has).map(this::metric).toList();
    }

    public boolean has(String figure) {
        return runs.stream().anyMatch(run -> isIn(figure, run.summary()));
    }
}
