package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the figure that verdicts are about. Nothing else does. */
public final class JudgedMetric {
    /** Runs that kept one target rate agree more closely than this. */
    private static final double SAME_RATE = 1.05;

    private static final Map<String, String> IN_BYTES = Map.of(
            Names.MAX_RATE, Names.PUBLISH_MIBPS,
            Names.PUBLISH_RATE, Names.PUBLISH_MIBPS,
            Names.CONSUME_RATE, Names.CONSUME_MIBPS,
            Names.MESSAGES_PER_CENT, Names.COST_PER_TIB);
    private static final List<String> THROUGHPUT = List.of(Names.PUBLISH_RATE, Names.CONSUME_RATE);

    private JudgedMetric() {}

    /** The figure that the reader asked for, or else the one that the study names, or else the usual one. */
    static Metric of(List<Side> sides, Optional<String> wanted) {
        List<RunResult> runs = Side.runsOf(sides);
        String ofStudy = sides.get(0).aim().metric();
        return MainFigures.metric(runs, wanted.orElseGet(() -> ofStudy.isEmpty() ? usual(runs) : ofStudy));
    }

    /** Capacity where it was sought, throughput where no rate was kept, and otherwise latency. */
    public static String usual(List<RunResult> runs) {
        List<RunResult> measured =
                runs.stream().filter(run -> !run.summary().isEmpty()).toList();
        List<RunResult> completed =
                measured.stream().filter(RunResult::completed).toList();
        List<RunResult> judged = completed.isEmpty() ? measured : completed;
        String usual = inMessages(judged);
        boolean sizesDiffer = judged.stream()
                        .map(run -> run.spec().workload().text("messageSize"))
                        .distinct()
                        .count()
                > 1;
        return Optional.ofNullable(IN_BYTES.get(usual))
                .filter(bytes -> sizesDiffer && judged.stream().allMatch(run -> MainFigures.isIn(bytes, run.summary())))
                .orElse(usual);
    }

    private static String inMessages(List<RunResult> judged) {
        // At a fixed rate, cost would only repeat the price. A run without a price stays out of a priced comparison.
        if (judged.stream()
                .anyMatch(run -> run.figure(Names.MESSAGES_PER_CENT).isPresent()
                        && (run.closedLoop() || !run.search().isEmpty()))) {
            return Names.MESSAGES_PER_CENT;
        }
        // A side whose search found no rate must not move the others to a figure that it has.
        if (judged.stream().anyMatch(run -> MainFigures.isIn(Names.MAX_RATE, run.summary()))
                && judged.stream().noneMatch(run -> run.search().isEmpty())) {
            return Names.MAX_RATE;
        }
        List<String> wanted = new ArrayList<>(List.of(Names.MAX_RATE, Statistic.THROUGHPUT.of(Names.DRAINED_BYTES)));
        if (judged.stream().anyMatch(run -> run.spec().resolved().operations().isPresent())) {
            wanted.addAll(medians(judged, Metric.Trait.JUDGED));
        }
        // Producers that kept their rate publish the same on every side.
        if (judged.stream().allMatch(run -> run.found(Check.Finding.CONSUMERS_BEHIND))) {
            wanted.add(Names.CONSUME_RATE);
        }
        if (judged.stream().anyMatch(RunResult::closedLoop)
                || judged.stream().allMatch(run -> run.found(Check.Finding.SATURATED))
                || isFlatOutInOmb(judged)) {
            wanted.addAll(THROUGHPUT);
        }
        // Without stamps, this is the only latency of ours that covers the consumers.
        if (judged.stream()
                .allMatch(run -> run.totals().received() > 0 && !run.totals().stamped())) {
            wanted.add(Statistic.P99.of(Names.END_TO_END_BY_TIMESTAMP));
        }
        Stream.of(Names.END_TO_END, Names.PUBLISH, Names.SERVICE)
                .map(Statistic.P99::of)
                .forEach(wanted::add);
        wanted.addAll(THROUGHPUT);
        wanted.addAll(medians(judged, Metric.Trait.JUDGED));
        wanted.addAll(medians(judged, Metric.Trait.LATENCY));
        return wanted.stream()
                .filter(metric ->
                        !judged.isEmpty() && judged.stream().allMatch(run -> MainFigures.isIn(metric, run.summary())))
                .findFirst()
                .orElse(Names.PUBLISH_RATE);
    }

    private static List<String> medians(List<RunResult> runs, Metric.Trait trait) {
        return runs.stream()
                .limit(1)
                .flatMap(run -> run.declarations().all().stream())
                .filter(metric -> metric.is(trait))
                .map(metric -> Statistic.P50.of(metric.name()))
                .sorted()
                .toList();
    }

    /** OMB's files have no phases and seldom name a target, but runs of one workload that differ in rate kept none. */
    private static boolean isFlatOutInOmb(List<RunResult> runs) {
        List<RunResult> imported =
                runs.stream().filter(run -> run.phases().isEmpty()).toList();
        DoubleSummaryStatistics rates = runs.stream()
                .flatMap(run -> run.figure(Names.PUBLISH_RATE).stream())
                .collect(Collectors.summarizingDouble(Double::doubleValue));
        boolean oneWorkload = runs.stream()
                        .map(run -> run.spec().workload().text("name"))
                        .distinct()
                        .count()
                == 1;
        return imported.stream().anyMatch(run -> run.found(Check.Finding.SATURATED))
                || (!imported.isEmpty() && oneWorkload && rates.getMax() > SAME_RATE * rates.getMin());
    }
}
