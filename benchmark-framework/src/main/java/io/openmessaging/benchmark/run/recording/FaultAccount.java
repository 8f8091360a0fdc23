package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.availability.AvailabilityWatch;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;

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
        return result.withPhases(result.phases().stream()
                        .map(phase -> phase.is(Phase.Trait.FAULT)
                                ? withCounts(phase, result.totals().stamped())
                                : phase)
                        .toList())
                .withAvailability(partitions.describe(Phase.endOf(result.measuredPhases())));
    }

    private Phase withCounts(Phase fault, boolean stamped) {
        Episode episode = Objects.requireNonNullElse(episodes.floorEntry(fault.startSeconds()), episodes.firstEntry())
                .getValue();
        Phase counted = fault.withFigure(Names.FAULT_FAILED, (double) episode.failed);
        if (stamped) {
            counted = counted.withFigure(Names.FAULT_DUPLICATED, (double) episode.duplicated);
        }
        OptionalLong lost = scenario.lost(episode.acknowledged);
        return lost.isPresent() ? counted.withFigure(Names.FAULT_LOST, (double) lost.getAsLong()) : counted;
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
