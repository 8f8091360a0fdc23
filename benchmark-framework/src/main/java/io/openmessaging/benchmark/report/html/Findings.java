package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results as the sections see them: named, coloured and compared. */
final class Findings {
    private final List<Side> sides;
    private final Optional<String> metric;
    private final List<Run> runs = new ArrayList<>();
    private final List<Comparison> comparisons;
    private final List<Ranking> rankings;
    private final Measures measures;
    private final Set<Map.Entry<String, String>> sharedLabels = new HashSet<>();
    private final List<String> systems;
    private final Map<String, Integer> colours = new HashMap<>();
    private final Map<String, List<Run>> runsBySide = new HashMap<>();
    private final Map<String, String> metricByWorkload = new HashMap<>();

    Findings(List<Side> sides, Optional<String> metric) {
        this.sides = sides;
        this.metric = metric;
        comparisons = Comparisons.of(sides, metric);
        rankings = Ranking.of(sides, metric);
        measures = new Measures(results(sides));
        sides.stream()
                .limit(1)
                .forEach(side -> sharedLabels.addAll(side.labels().entrySet()));
        sides.forEach(side -> sharedLabels.retainAll(side.labels().entrySet()));
        systems = sides.stream().map(this::system).distinct().toList();
        for (Side side : sides) {
            int colour = systems.size() > 1 ? systems.indexOf(system(side)) : colours.size();
            colours.put(side.name(), colour);
            List<Run> own = new ArrayList<>();
            for (RunResult result : side.runs()) {
                String name = side.runs().size() > 1 ? side.name() + " #" + (own.size() + 1) : side.name();
                own.add(new Run("run-" + (runs.size() + own.size() + 1), name, colour, result));
            }
            runs.addAll(own);
            runsBySide.put(side.name(), own);
        }
        byWorkload().forEach((workload, alike) -> {
            List<RunResult> results = results(alike);
            // In a mixed study, the figure asked for may belong to only some of the workloads.
            boolean foreign = isMixed()
                    && metric.isPresent()
                    && results.stream().allMatch(run -> run.figure(metric.get()).isEmpty());
            metricByWorkload.put(
                    workload,
                    metric.filter(name -> !foreign)
                            .or(alike.get(0)::metric)
                            .orElseGet(() -> Yardstick.defaultMetric(results)));
        });
    }

    List<Ranking> rankings() {
        return rankings;
    }

    /** What was under test, apart from the workload and the swept values: the variant, and the labels that vary. */
    String system(Side side) {
        Stream<String> labels = side.labels().entrySet().stream()
                .filter(label -> !sharedLabels.contains(label))
                .map(Object::toString);
        return Stream.concat(Stream.of(side.variant()), labels).collect(Collectors.joining(", "));
    }

    private static List<RunResult> results(List<Side> sides) {
        return sides.stream().flatMap(side -> side.runs().stream()).toList();
    }

    List<Side> sides() {
        return sides;
    }

    List<Run> runs() {
        return runs;
    }

    List<Run> runs(Side side) {
        return Objects.requireNonNull(runsBySide.get(side.name()));
    }

    List<Comparison> comparisons() {
        return comparisons;
    }

    Measures measures() {
        return measures;
    }

    boolean hasSeveralSystems() {
        return systems.size() > 1;
    }

    boolean isMixed() {
        return sides.stream()
                .anyMatch(side -> !side.workload().equals(sides.get(0).workload()));
    }

    /** Each part of a study as if it stood alone. Empty unless there are several. */
    List<Findings> parts() {
        Map<String, List<Side>> byPart = sides.stream()
                .collect(Collectors.groupingBy(side -> side.aim().part(), LinkedHashMap::new, Collectors.toList()));
        return byPart.size() < 2
                ? List.of()
                : byPart.values().stream().map(own -> new Findings(own, metric)).toList();
    }

    Map<String, List<Side>> byWorkload() {
        return sides.stream().collect(Collectors.groupingBy(Side::workload, LinkedHashMap::new, Collectors.toList()));
    }

    /** A system keeps its colour throughout; with only one system, each side does. */
    int colour(Side side) {
        return colours.getOrDefault(side.name(), 0);
    }

    /** The figure that the side's workload is judged by. */
    Measure measure(Side side) {
        return measure(runs(side).get(0));
    }

    Measure measure(Run run) {
        return measures.named(Objects.requireNonNull(
                metricByWorkload.get(run.result().spec().placement().workload())));
    }
}
