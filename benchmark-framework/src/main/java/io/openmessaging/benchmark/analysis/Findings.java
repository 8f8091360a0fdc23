package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that is concluded from a set of runs, computed once. Views only format it.
 *
 * @param runs in the order given
 * @param systems by a side's name, what was under test: the variant, and the labels that vary
 * @param asides a lone pair's other latencies and its CPU, which were not chosen beforehand and so are no verdicts
 * @param damaged the files of runs that could not be read, and that nothing here counts
 */
public record Findings(
        List<NamedRun> runs,
        List<Side> sides,
        Map<String, String> systems,
        MainFigures figures,
        List<WorkloadFindings> workloads,
        List<Comparison> comparisons,
        List<Comparison> asides,
        List<String> damaged) {

    public static Findings of(List<RunResult> results) {
        return of(results, List.of(), Optional.empty());
    }

    /**
     * Concludes what the reader asked for.
     *
     * @param byLabels see {@link Sides#of}
     * @param wanted the figure that verdicts are about; when empty, see {@link JudgedMetric}
     */
    public static Findings of(List<RunResult> results, List<String> byLabels, Optional<String> wanted) {
        List<Side> sides = List.copyOf(Sides.of(results, byLabels));
        MainFigures figures = MainFigures.of(List.copyOf(results));
        Collection<List<Side>> byWorkload = Side.byWorkload(sides);
        List<WorkloadFindings> workloads = byWorkload.stream()
                .map(alike -> {
                    // In a mixed study, the figure asked for may belong to only some of the workloads.
                    Optional<String> own = wanted.filter(name -> byWorkload.size() == 1
                            || Side.runsOf(alike).stream()
                                    .anyMatch(run -> run.figure(name).isPresent()));
                    return WorkloadFindings.of(alike, JudgedMetric.of(alike, own), figures);
                })
                .toList();
        // A choice spends its runs where they look best, which would bias any comparison of its points.
        List<Side> compared = sides.stream()
                .filter(side -> side.aim().goal() == null && !side.spec().wasSteered())
                .toList();
        return new Findings(
                named(results, sides),
                sides,
                systems(sides),
                figures,
                workloads,
                Comparisons.of(compared, wanted),
                asides(compared),
                List.of());
    }

    public Findings lacking(List<String> damagedFiles) {
        return new Findings(runs, sides, systems, figures, workloads, comparisons, asides, List.copyOf(damagedFiles));
    }

    private static List<NamedRun> named(List<RunResult> results, List<Side> sides) {
        IdentityHashMap<RunResult, NamedRun> named = new IdentityHashMap<>();
        for (Side side : sides) {
            for (int i = 0; i < side.runs().size(); i++) {
                String name = side.name() + (side.runs().size() > 1 ? " #" + (i + 1) : "");
                named.put(
                        side.runs().get(i),
                        new NamedRun(
                                "run-" + (named.size() + 1),
                                name,
                                side,
                                side.runs().get(i)));
            }
        }
        return results.stream().map(named::get).toList();
    }

    private static Map<String, String> systems(List<Side> sides) {
        Map<String, String> systems = new LinkedHashMap<>();
        sides.forEach(side -> systems.put(
                side.name(),
                side.variant()
                        + side.labels().entrySet().stream()
                                .filter(label -> !sides.stream()
                                        .allMatch(other ->
                                                other.labels().entrySet().contains(label)))
                                .map(label -> ", " + label)
                                .collect(Collectors.joining())));
        return Collections.unmodifiableMap(systems);
    }

    private static List<Comparison> asides(List<Side> sides) {
        Stream<String> latencies = Stream.of(Names.PUBLISH, Names.END_TO_END)
                .flatMap(latency ->
                        Stream.of(Statistic.MEAN, Statistic.P99, Statistic.P999).map(point -> point.of(latency)));
        return sides.size() != 2
                ? List.of()
                : Stream.concat(latencies, Stream.of(Names.GENERATOR_COST, Names.BROKER_COST, Telemetry.HOSTS_COST))
                        .map(name -> Comparisons.between(sides.get(0), sides.get(1), Optional.of(name)))
                        .filter(each -> each.valid() && each.low() != null)
                        .toList();
    }

    public List<NamedRun> runs(Side side) {
        return runs.stream()
                .filter(run -> run.side().name().equals(side.name()))
                .toList();
    }

    /** With the repeats of each side together. */
    public List<NamedRun> runsBySide() {
        return sides.stream().flatMap(side -> runs(side).stream()).toList();
    }

    public NamedRun worstRun(Side side) {
        return Collections.max(runs(side), Comparator.comparing(NamedRun::standing));
    }

    public WorkloadFindings workload(Side side) {
        return workloads.stream()
                .filter(each -> each.name().equals(side.workload()))
                .findFirst()
                .orElseThrow();
    }

    public List<Ranking> rankings() {
        return workloads.stream().flatMap(each -> each.ranking().stream()).toList();
    }

    public Metric metric(String figure) {
        return figures.metric(figure);
    }

    public String system(Side side) {
        return systems.getOrDefault(side.name(), "");
    }

    public boolean hasSeveralSystems() {
        return systems.values().stream().distinct().count() > 1;
    }

    public boolean isMixed() {
        return workloads.size() > 1;
    }

    /** The place of the side's system among the systems; with only one, that of the side among the sides. */
    public int ordinal(Side side) {
        return hasSeveralSystems()
                ? systems.values().stream().distinct().toList().indexOf(system(side))
                : List.copyOf(systems.keySet()).indexOf(side.name());
    }

    /** Whether each planned run that was begun has an attempt that completed. */
    public boolean allCompleted() {
        return figures.runs().stream().allMatch(run -> StudyOutcome.wasCompleted(run, figures.runs()));
    }

    /** Those of the runs that completed. */
    public List<Check> checks() {
        return figures.runs().stream()
                .filter(RunResult::completed)
                .flatMap(run -> run.checks().stream())
                .toList();
    }
}
