package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.openmessaging.benchmark.spi.Check;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a run: the content of {@code run.json}.
 *
 * @param failure why the run broke, when it did
 * @param startedAt an ISO-8601 instant
 * @param summary figures for the measured phases; one with no samples is absent
 * @param units the unit of each figure in the summary, the phases and the timeline
 * @param errors counts by activity and cause, for the whole run
 * @param percentiles each latency's curve for the measured phases
 * @param workers each worker and monitor by its name, once the run has ended
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunResult(
        int formatVersion,
        Status status,
        @Nullable String failure,
        String startedAt,
        SavedSpec spec,
        Environment environment,
        List<Phase> phases,
        Totals totals,
        Map<String, Double> summary,
        List<Check> checks,
        Map<String, Map<String, Long>> errors,
        List<SearchStep> search,
        Map<String, String> units,
        Map<String, List<Percentile>> percentiles,
        Timeline timeline,
        Map<String, WorkerResult> workers) {
    public static final int FORMAT_VERSION = 1;

    public RunResult {
        workers = Objects.requireNonNullElse(workers, Map.of());
    }

    /** A result that says nothing of single workers. */
    public RunResult(
            int formatVersion,
            Status status,
            @Nullable String failure,
            String startedAt,
            SavedSpec spec,
            Environment environment,
            List<Phase> phases,
            Totals totals,
            Map<String, Double> summary,
            List<Check> checks,
            Map<String, Map<String, Long>> errors,
            List<SearchStep> search,
            Map<String, String> units,
            Map<String, List<Percentile>> percentiles,
            Timeline timeline) {
        this(
                formatVersion,
                status,
                failure,
                startedAt,
                spec,
                environment,
                phases,
                totals,
                summary,
                checks,
                errors,
                search,
                units,
                percentiles,
                timeline,
                Map.of());
    }

    public Optional<Double> figure(String name) {
        return Optional.ofNullable(summary.get(name));
    }

    public Optional<Check> check(String name) {
        return checks.stream().filter(check -> check.name().equals(name)).findFirst();
    }

    public List<Phase> measuredPhases() {
        return phases.stream()
                .filter(phase -> phase.role() == Phase.Role.MEASURED)
                .toList();
    }

    /** The rate asked for, if all the measured phases that had a target had the same. */
    public Optional<Double> steadyTarget() {
        List<Double> targets = measuredPhases().stream()
                .flatMap(phase -> Stream.ofNullable(phase.targetRate()))
                .distinct()
                .toList();
        return targets.size() == 1 ? Optional.of(targets.get(0)) : Optional.empty();
    }

    public RunResult withChecks(List<Check> replaced) {
        return new RunResult(
                formatVersion,
                status,
                failure,
                startedAt,
                spec,
                environment,
                phases,
                totals,
                summary,
                replaced,
                errors,
                search,
                units,
                percentiles,
                timeline,
                workers);
    }

    public RunResult withPhases(List<Phase> replaced) {
        return new RunResult(
                formatVersion,
                status,
                failure,
                startedAt,
                spec,
                environment,
                replaced,
                totals,
                summary,
                checks,
                errors,
                search,
                units,
                percentiles,
                timeline,
                workers);
    }

    RunResult withFigures(List<Phase> newPhases, Map<String, Double> newSummary, Map<String, String> newUnits) {
        return new RunResult(
                formatVersion,
                status,
                failure,
                startedAt,
                spec,
                environment,
                newPhases,
                totals,
                newSummary,
                checks,
                errors,
                search,
                newUnits,
                percentiles,
                timeline,
                workers);
    }

    public RunResult withTimeline(Timeline replaced) {
        return new RunResult(
                formatVersion,
                status,
                failure,
                startedAt,
                spec,
                environment,
                phases,
                totals,
                summary,
                checks,
                errors,
                search,
                units,
                percentiles,
                replaced,
                workers);
    }

    public RunResult withWorkers(Map<String, WorkerResult> replaced) {
        return new RunResult(
                formatVersion,
                status,
                failure,
                startedAt,
                spec,
                environment,
                phases,
                totals,
                summary,
                checks,
                errors,
                search,
                units,
                percentiles,
                timeline,
                replaced);
    }
}
