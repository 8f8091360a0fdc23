package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.fault.Availability;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a run: the content of {@code run.json}.
 *
 * @param failure why the run broke, when it did
 * @param startedAt an ISO-8601 instant
 * @param summary figures for the measured phases; one with no samples is absent
 * @param units the unit of each figure in the summary, the phases and the timeline
 * @param metrics the declarations behind those figures
 * @param probes what the checks of drivers rest on, by worker and monitor
 * @param errors counts by activity and cause, for the whole run
 * @param percentiles each latency's curve for the measured phases
 * @param workers each worker and monitor by its name, once the run has ended
 * @param faults those that were begun, in that order
 * @param events what was seen of the system from outside, in order; only a run with faults watches
 * @param availability the outages of partitions, in a run with faults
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
        Map<String, WorkerResult> workers,
        List<Metric> metrics,
        Map<String, ProbeReport> probes,
        List<FaultRecord> faults,
        List<SystemEvent> events,
        List<Availability> availability) {
    public static final int FORMAT_VERSION = 2;

    private static final double CATCHING_UP = 1.01;

    /** Results that were saved before faults were proved have none of these lists. */
    public RunResult {
        faults = Objects.requireNonNullElse(faults, List.of());
        events = Objects.requireNonNullElse(events, List.of());
        availability = Objects.requireNonNullElse(availability, List.of());
    }

    /** What a figure means. One that nobody declared goes by its name, and is better neither way. */
    public Metric metric(String figure) {
        Metric known = declarations().find(figure).orElse(Metric.of(figure, "", Metric.Better.NEITHER, figure));
        String unit = units.getOrDefault(figure, units.getOrDefault(Figures.atLeast(figure), known.unit()));
        return new Metric(figure, unit, known.better(), known.words(), known.traits(), known.symptom());
    }

    public Declarations declarations() {
        return new Declarations(metrics);
    }

    public Placement placement() {
        return spec.placement();
    }

    public MessagingWorkload messaging() {
        return spec.resolved().messaging();
    }

    /** Each stream as if it had been a run by itself, with its figures under their plain names. Empty without streams. */
    public Map<String, RunResult> streams() {
        return StreamViews.of(this);
    }

    public boolean completed() {
        return status == Status.COMPLETED;
    }

    public boolean completedAsPlanned() {
        return completed() && !spec.wasSteered();
    }

    public List<Phase> phasesWith(Phase.Trait trait) {
        return phases.stream().filter(phase -> phase.is(trait)).toList();
    }

    public boolean has(Phase.Trait trait) {
        return !phasesWith(trait).isEmpty();
    }

    public boolean found(Check.Finding finding) {
        return checks.stream().anyMatch(check -> check.findings().contains(finding));
    }

    public Optional<Double> figure(String name) {
        return Optional.ofNullable(summary.get(name));
    }

    public Optional<Check> check(String name) {
        return checks.stream().filter(check -> check.name().equals(name)).findFirst();
    }

    /** The run had no schedule, so it timed from the send. */
    public boolean closedLoop() {
        List<Phase> measured = measuredPhases();
        return !measured.isEmpty() && measured.stream().allMatch(phase -> phase.targetRate() == null);
    }

    public List<Phase> measuredPhases() {
        return phases.stream()
                .filter(phase -> phase.role() == Phase.Role.MEASURED)
                .toList();
    }

    /** More finished than was due, so a queue from before the measured time was clearing. */
    public boolean outranTarget() {
        double read = figure(Names.CONSUME_RATE).orElse(0.0)
                / Math.max(1, spec.resolved().readsPerMessage());
        return Math.max(figure(Names.PUBLISH_RATE).orElse(0.0), read)
                > CATCHING_UP * steadyTarget().orElse(Double.POSITIVE_INFINITY);
    }

    /** The rate asked for, if all the measured phases that had a target had the same. */
    public Optional<Double> steadyTarget() {
        List<Double> targets = measuredPhases().stream()
                .flatMap(phase -> Stream.ofNullable(phase.targetRate()))
                .distinct()
                .toList();
        return targets.size() == 1 ? Optional.of(targets.get(0)) : Optional.empty();
    }

    public RunResult withEnvironment(Environment replaced) {
        return changed(copy -> copy.environment = replaced);
    }

    public RunResult withPhases(List<Phase> replaced) {
        return changed(copy -> copy.phases = replaced);
    }

    public RunResult withAvailability(List<Availability> seen) {
        return changed(copy -> copy.availability = seen);
    }

    public RunResult withFaults(List<FaultRecord> begun, List<SystemEvent> seen) {
        return changed(copy -> {
            copy.faults = begun;
            copy.events = seen;
        });
    }

    public RunResult withChecks(List<Check> replaced) {
        return changed(copy -> copy.checks = replaced);
    }

    public RunResult withTimeline(Timeline replaced) {
        return changed(copy -> copy.timeline = replaced);
    }

    public RunResult withWorkers(Map<String, WorkerResult> replaced) {
        return changed(copy -> copy.workers = replaced);
    }

    /** With these figures in the summary, and without any other of the names that are dropped. */
    public RunResult withFigures(Figures added, String... dropped) {
        return changed(copy -> {
            copy.summary = new TreeMap<>(summary);
            List.of(dropped).forEach(copy.summary::remove);
            copy.summary.putAll(added.values());
            copy.units = new TreeMap<>(units);
            copy.units.putAll(added.units());
        });
    }

    RunResult narrowedTo(
            SavedSpec ownSpec,
            Totals ownTotals,
            Map<String, Double> ownSummary,
            Map<String, String> ownUnits,
            Map<String, List<Percentile>> ownCurves) {
        return changed(copy -> {
            copy.spec = ownSpec;
            copy.totals = ownTotals;
            copy.summary = ownSummary;
            copy.units = ownUnits;
            copy.checks = List.of();
            copy.percentiles = ownCurves;
        });
    }

    private RunResult changed(Consumer<Copy> change) {
        Copy copy = new Copy();
        change.accept(copy);
        return copy.toResult();
    }

    /** The parts that are worked out or replaced once a run is over. */
    private final class Copy {
        SavedSpec spec = RunResult.this.spec;
        Totals totals = RunResult.this.totals;
        Map<String, List<Percentile>> percentiles = RunResult.this.percentiles;
        Environment environment = RunResult.this.environment;
        List<Phase> phases = RunResult.this.phases;
        Map<String, Double> summary = RunResult.this.summary;
        List<Check> checks = RunResult.this.checks;
        Map<String, String> units = RunResult.this.units;
        Timeline timeline = RunResult.this.timeline;
        List<FaultRecord> faults = RunResult.this.faults;
        List<SystemEvent> events = RunResult.this.events;
        List<Availability> availability = RunResult.this.availability;
        Map<String, WorkerResult> workers = RunResult.this.workers;

        RunResult toResult() {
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
                    workers,
                    units.equals(RunResult.this.units)
                            ? metrics
                            : declarations().behind(units.keySet()),
                    probes,
                    faults,
                    events,
                    availability);
        }
    }
}
