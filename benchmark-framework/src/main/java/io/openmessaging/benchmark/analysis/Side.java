package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The runs that repeat one configuration; never empty.
 *
 * @param name what tells it from the other sides, and unique among them
 * @param labels those that the runs were grouped by, and {@code started} where only the command tells sides apart
 */
public record Side(String name, List<RunResult> runs, Map<String, String> labels) {
    /** For a search whose result does not state its own. */
    private static final double SEARCH_RESOLUTION = 1.04;

    static List<RunResult> runsOf(List<Side> sides) {
        return sides.stream().flatMap(side -> side.runs.stream()).toList();
    }

    static Collection<List<Side>> byWorkload(List<Side> sides) {
        return sides.stream()
                .collect(Collectors.groupingBy(Side::workload, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** What was under test, whatever the workload and the swept values. */
    Object system() {
        return List.of(variant(), labels);
    }

    public String variant() {
        return spec().placement().variant();
    }

    public String workload() {
        return spec().placement().workload();
    }

    public Map<String, String> swept() {
        return spec().placement().swept();
    }

    public Aim aim() {
        return spec().placement().aim();
    }

    Metric metric(String figure) {
        return MainFigures.metric(runs, figure);
    }

    /** Whether a run's check found this. */
    public boolean found(Check.Finding finding) {
        return runs.stream().anyMatch(run -> run.found(finding));
    }

    /** Over its repeats; empty without objectives. */
    public List<Judgement> objectives() {
        return RepeatsJudge.of(runs);
    }

    /** The first run's. */
    public SavedSpec spec() {
        return runs.get(0).spec();
    }

    /** The completed runs that have this figure: the only ones that count towards its statistics. */
    public List<RunResult> runsWith(String metric) {
        return runs.stream()
                .filter(run -> run.completed() && run.figure(metric).isPresent())
                .toList();
    }

    /** The attempts that failed, whether or not {@code --resume} repeated them. */
    public List<RunResult> failures() {
        return runs.stream().filter(run -> run.status() == Status.FAILED).toList();
    }

    /** Such as "2 of 5 attempts of sync failed"; empty if none did. */
    public Optional<String> describeFailures() {
        return failures().isEmpty()
                ? Optional.empty()
                : Optional.of(failures().size() + " of " + runs.size() + " attempts of " + name + " failed");
    }

    /** The ratio between neighbouring values that the figure can take; 1 where it can take any. */
    public double resolution(String metric) {
        return runsWith(metric).stream()

                // A search tries rates that lie this ratio apart, and the run is then held at the one that it found.
                .filter(run -> run.figure(Names.MAX_RATE).isPresent()
                        && run.metric(metric).is(Metric.Trait.THROUGHPUT))
                .mapToDouble(run -> SearchStep.withResolution(run)
                        .figure(Names.SEARCH_RESOLUTION)
                        .orElse(SEARCH_RESOLUTION))
                .max()
                .orElse(1);
    }

    public double[] values(String metric) {
        return runsWith(metric).stream()
                .mapToDouble(run -> run.figure(metric).orElseThrow())
                .toArray();
    }
}
