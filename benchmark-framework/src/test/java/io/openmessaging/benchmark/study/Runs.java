package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.FormatOne;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds results for tests of statistics and views. */
public final class Runs {
    private final String variant;
    private final Map<String, Double> summary = new TreeMap<>();
    private final Map<String, String> labels = new TreeMap<>();
    private final Map<String, String> swept = new TreeMap<>();
    private final List<Check> checks = new ArrayList<>();
    private List<Phase> phases = List.of(Phase.of(PhaseKind.MEASURE, 0, 10, 1000.0, Map.of()));
    private Settings workload = new Settings(Map.of("name", "load", "producerRate", 1000));
    private Settings driver = new Settings(Map.of("name", "Kafka", "harmlessKeys", "producerConfig"));
    private String study = "study";
    private Status status = Status.COMPLETED;
    private Totals totals = Totals.NONE;
    private String failure;
    private boolean embedded;
    private Map<String, Map<String, String>> hosts = Map.of();

    private Map<String, Map<String, String>> facts = Map.of();
    private Aim aim = Aim.NONE;

    private Runs(String variant) {
        this.variant = variant;
    }

    public static Runs of(String variant) {
        return new Runs(variant);
    }

    public Runs figure(String name, double value) {
        summary.put(name, value);
        return this;
    }

    public Runs label(String key, String value) {
        labels.put(key, value);
        return this;
    }

    public Runs swept(String key, String value) {
        swept.put(key, value);
        return workload(key, value);
    }

    public Runs workload(String key, Object value) {
        workload = workload.with(key, value);
        return this;
    }

    public Runs driver(String key, Object value) {
        driver = driver.with(key, value);
        return this;
    }

    public Runs check(Check check) {
        checks.add(check);
        return this;
    }

    public Runs phases(Phase... all) {
        phases = List.of(all);
        return this;
    }

    public Runs closedLoop() {
        return phases(Phase.of(PhaseKind.MEASURE, 0, 10, null, Map.of()));
    }

    public Runs totals(Totals counted) {
        totals = counted;
        return this;
    }

    public Runs study(String id) {
        study = id;
        return this;
    }

    public Runs cpu(String model) {
        hosts = Map.of("local", Map.of("cpu", model));
        return this;
    }

    /** Of a study. A part's name is its workload's too. */
    public Runs aim(Aim asked) {
        aim = asked;
        return asked.part().isEmpty() ? this : workload("name", asked.part());
    }

    public Runs fact(String name, String value) {
        facts = Map.of("probe", Map.of(name, value));
        return this;
    }

    public Runs embedded() {
        embedded = true;
        return this;
    }

    public Runs ended(Status how, String cause) {
        status = how;
        failure = cause;
        return this;
    }

    public RunSpec spec(int repeat) {
        Placement placement = new Placement(
                study, repeat, variant, workload.text("name").orElseThrow(), Map.copyOf(swept), repeat, aim);
        return new RunSpec(
                placement, Workload.of(workload, List.of()), driver, Map.copyOf(labels), 1, embedded, false, List.of());
    }

    public RunResult run(int repeat) {
        return new RunResult(
                RunResult.FORMAT_VERSION,
                status,
                failure,
                "2026-01-01T00:00:00Z",
                SavedSpec.of(spec(repeat)),
                new Environment("test", hosts, facts),
                phases,
                totals,
                Map.copyOf(summary),
                List.copyOf(checks),
                Map.of(),
                List.of(),
                Map.of(),
                Map.of(),
                Timeline.EMPTY,
                Map.of(),
                FormatOne.declarations(summary.keySet().stream().collect(Collectors.toMap(name -> name, name -> ""))),
                Map.of(),
                List.of(),
                List.of(),
                List.of());
    }

    /** One run for each value. */
    public List<RunResult> repeats(String metric, double... values) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> figure(metric, values[i]).run(i + 1))
                .toList();
    }

    /** As the runner lays them out. */
    public static Path save(Path results, List<RunResult> runs) throws IOException {
        for (int i = 0; i < runs.size(); i++) {
            new RunFiles(results.resolve("runs/" + (100 + i) + "-run")).save(runs.get(i));
        }
        return results;
    }

    public static List<RunResult> both(List<RunResult> first, List<RunResult> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
