package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.run.availability.AvailabilityWatch;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;

/**
 * Gathers what a run's faults did that no timeline shows: the outages of partitions, and exact counts of messages. A
 * message counts against the latest fault, and faults that overlap share their counts.
 */
final class FaultAccount {
    /** What a crash loses was acknowledged just before it. */
    private static final long LOSS_REACHES_BACK_NANOS = 2_000_000_000;

    private final Scenario scenario;
    private final long intervalNanos;
    private final AvailabilityWatch partitions;
    /** By their starts, in seconds. */
    private final NavigableMap<Double, Episode> episodes = new TreeMap<>();

    private final Deque<Interval> recent = new ArrayDeque<>();
    private Cohort acknowledged;
    private List<Phases.Open> lastOpen = List.of();

    FaultAccount(Workload workload, Scenario scenario) {
        this.scenario = scenario;
        this.intervalNanos = scenario.interval().toNanos();
        this.partitions = new AvailabilityWatch(workload, scenario.interval());
        this.acknowledged = new Cohort(0, intervalNanos);
    }

    /** Takes every interval, with the phases that were open in it. */
    void add(Interval interval, List<Phases.Open> open) {
        List<Phases.Open> faults = open.stream()
                .filter(phase -> phase.kind().is(Phase.Trait.FAULT))
                .toList();
        if (!faults.isEmpty() && Collections.disjoint(faults, lastOpen)) {
            if (!episodes.isEmpty()) {
                acknowledged = new Cohort(0, intervalNanos);
            }
            episodes.put(faults.get(0).cohort().span().startNanos() / 1e9, new Episode(acknowledged));
        }
        lastOpen = faults;
        if (!episodes.isEmpty()) {
            episodes.lastEntry().getValue().add(interval);
        }
        partitions.add(interval, !episodes.isEmpty());
        recent.add(interval);
        if (recent.size() * intervalNanos > LOSS_REACHES_BACK_NANOS) {
            acknowledged.add(recent.remove());
        }
    }

    /** Once the run is over. */
    RunResult addTo(RunResult result) {
        if (episodes.isEmpty()) {
            return result;
        }
        while (!recent.isEmpty()) {
            acknowledged.add(recent.remove());
        }
        boolean whole = result.faults().stream().noneMatch(FaultRecord::outlastedLoad);
        return result.withPhases(result.phases().stream()
                        .map(phase -> phase.is(Phase.Trait.FAULT) ? withCounts(phase, result) : phase)
                        .toList())
                .withFigures(counts(episodes.values(), result, whole))
                .withAvailability(partitions.describe(Phase.endOf(result.measuredPhases())));
    }

    private Phase withCounts(Phase fault, RunResult result) {
        Episode episode = Objects.requireNonNullElse(episodes.floorEntry(fault.startSeconds()), episodes.firstEntry())
                .getValue();
        Phase counted = fault;
        for (Map.Entry<String, Double> count : counts(
                        List.of(episode), result, !FaultRecord.outlastedLoad(result, fault))
                .values()
                .entrySet()) {
            counted = counted.withFigure(count.getKey(), count.getValue());
        }
        return counted;
    }

    /** Lower bounds, unless the load covered the {@code whole} of the faults. */
    private Figures counts(Collection<Episode> some, RunResult result, boolean whole) {
        Figures counts = new Figures();
        ObjLongConsumer<String> put = (name, count) -> counts.put(whole ? name : Figures.atLeast(name), (double) count);
        put.accept(
                Names.FAULT_FAILED, some.stream().mapToLong(one -> one.failed).sum());
        if (result.totals().stamped()) {
            put.accept(
                    Names.FAULT_DUPLICATED,
                    some.stream().mapToLong(one -> one.duplicated).sum());
        }
        some.stream()
                .flatMapToLong(one -> scenario.lost(one.acknowledged).stream())
                .reduce(Long::sum)
                .ifPresent(lost -> put.accept(Names.FAULT_LOST, lost));
        return counts;
    }

    /** Faults that overlap, and the time until the next. */
    private static final class Episode {
        final Cohort acknowledged;
        long failed;
        long duplicated;

        Episode(Cohort acknowledged) {
            this.acknowledged = acknowledged;
        }

        void add(Interval interval) {
            failed += interval.metrics().sum(Names.FAILED, Names.OPERATIONS_FAILED);
            duplicated += interval.metrics().counter(Names.DUPLICATED);
        }
    }
}
