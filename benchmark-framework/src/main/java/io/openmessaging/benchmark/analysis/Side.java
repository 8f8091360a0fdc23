package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The runs that repeat one configuration; never empty.
 *
 * @param name what tells it from the other sides, and unique among them
 * @param labels those that the runs were grouped by, and {@code started} where only the command tells sides apart
 */
public record Side(String name, List<RunResult> runs, Map<String, String> labels) {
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

    /** The figure that its study judges it by, if that names one. */
    public Optional<String> metric() {
        return Optional.of(aim().metric()).filter(name -> !name.isEmpty());
    }

    /** The first run's. */
    public SavedSpec spec() {
        return runs.get(0).spec();
    }

    /** The completed runs that have this figure: the only ones that count towards its statistics. */
    public List<RunResult> runsWith(String metric) {
        return runs.stream()
                .filter(run ->
                        run.status() == Status.COMPLETED && run.figure(metric).isPresent())
                .toList();
    }

    /** The attempts that failed, whether or not {@code --resume} repeated them. */
    public List<RunResult> failures() {
        return runs.stream().filter(run -> run.status() == Status.FAILED).toList();
    }

    /** Such as "2 of 5 attempts of Kafka failed"; empty if none did. */
    public Optional<String> describeFailures() {
        return failures().isEmpty()
                ? Optional.empty()
                : Optional.of(failures().size() + " of " + runs.size() + " attempts of " + name + " failed");
    }

    /** The ratio between neighbouring values that the figure can take; 1 where it can take any. */
    double resolution(String metric) {
        return runsWith(metric).stream()
                .mapToDouble(run -> Yardstick.resolution(run, metric))
                .max()
                .orElse(1);
    }

    public double[] values(String metric) {
        return runsWith(metric).stream()
                .mapToDouble(run -> run.figure(metric).orElseThrow())
                .toArray();
    }
}
