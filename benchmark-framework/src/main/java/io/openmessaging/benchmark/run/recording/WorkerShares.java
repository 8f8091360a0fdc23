package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.result.usage.UsageRules;
import io.openmessaging.benchmark.run.fleet.Clocks;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.worker.Worker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Each worker's own part of the measured phases, so that one slow host does not hide in the sum. */
public final class WorkerShares {
    private final Map<String, Tally> tallies = new HashMap<>();

    private final Function<Tally, Figures> summarise;

    WorkerShares(Function<Tally, Figures> summarise) {
        this.summarise = summarise;
    }

    void add(Interval interval) {
        split(interval, Tally::add);
    }

    void addStragglers(Interval interval) {
        split(interval, Tally::addStragglers);
    }

    private void split(Interval interval, BiConsumer<Tally, Interval> add) {
        interval.snapshots()
                .forEach((worker, snapshot) -> add.accept(
                        tallies.computeIfAbsent(worker, unused -> new Tally()),
                        new Interval(interval.index(), Map.of(worker, snapshot), snapshot.metrics())));
    }

    public Map<String, WorkerResult> describe(Workers workers, Clocks clocks) {
        Map<String, WorkerResult> results = new LinkedHashMap<>();
        for (Worker worker : workers.all()) {
            results.put(
                    worker.name(),
                    new WorkerResult(
                            worker.host().role(),
                            workers.producing().contains(worker),
                            workers.consuming().contains(worker),
                            summary(worker.name()),
                            clocks.offsetOf(worker).orElse(null)));
        }
        return results;
    }

    /** Figures that name their source, or describe the whole system, are in the run's summary already. */
    private Map<String, Double> summary(String worker) {
        Tally tally = tallies.get(worker);
        Figures figures = tally == null ? new Figures() : summarise.apply(tally);
        figures.removeIf(name -> name.contains("@")
                || name.equals(Names.MAX_RATE)
                || name.equals(Names.MAX_SCALE)
                || UsageRules.covers(name)
                || name.startsWith("broker."));
        return figures.values();
    }
}
