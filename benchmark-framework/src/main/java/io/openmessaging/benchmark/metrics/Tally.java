package io.openmessaging.benchmark.metrics;

import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The sum of any number of intervals, in constant memory. */
public final class Tally {
    private static final double WHOLE_ENOUGH = 0.9;
    private static final List<String> FAILURES =
            List.of(Names.FAILED, Names.UNSENT, Names.OPERATIONS_FAILED, Names.NOT_BEGUN);

    private final Metrics metrics = new Metrics();
    private final Map<String, DoubleSummaryStatistics> gauges = new TreeMap<>();
    private final Map<String, Share> shares = new LinkedHashMap<>();
    private final Map<String, Tally> streams = new LinkedHashMap<>();
    private boolean keepsStreams;

    /** One that sums each stream's part too, which costs as much again for every stream. */
    public static Tally byStream() {
        Tally tally = new Tally();
        tally.keepsStreams = true;
        return tally;
    }

    /** Empty unless it was made {@link #byStream}. */
    public Map<String, Tally> streams() {
        return Collections.unmodifiableMap(streams);
    }

    public static Tally of(Interval interval) {
        Tally tally = new Tally();
        tally.add(interval);
        return tally;
    }

    public void add(Interval interval) {
        if (keepsStreams) {
            interval.streams()
                    .forEach((name, part) ->
                            streams.computeIfAbsent(name, unused -> new Tally()).add(part));
        }
        metrics.merge(interval.metrics());
        interval.metrics()
                .gauges()
                .forEach((name, value) -> gauges.computeIfAbsent(name, unused -> new DoubleSummaryStatistics())
                        .accept(value));
        interval.snapshots()
                .forEach((worker, snapshot) ->
                        shares.computeIfAbsent(worker, unused -> new Share()).add(snapshot));
    }

    /**
     * Adds only the latencies and failures of an interval that came after the load stopped. The slowest messages are
     * the ones that end then, so leaving them out would flatter the percentiles. No rate changes.
     */
    public void addStragglers(Interval interval) {
        Metrics late = interval.metrics();
        late.histograms().forEach(metrics::add);
        FAILURES.stream()
                .filter(late.counters()::containsKey)
                .forEach(name -> metrics.count(name, late.unit(name), late.counter(name)));
    }

    /** Counters, histograms and errors summed, and each gauge at its highest. */
    public Metrics metrics() {
        return metrics;
    }

    public Map<String, DoubleSummaryStatistics> gauges() {
        return Collections.unmodifiableMap(gauges);
    }

    /** The workers' longest time: a monitor may have dropped out. */
    public double seconds() {
        return shares.values().stream().mapToDouble(Share::seconds).max().orElse(0);
    }

    /** The gauges that came only from hosts that dropped out, whose means would pass for the whole time's. */
    Set<String> gaugesCutShort() {
        double needed = WHOLE_ENOUGH * seconds();
        Set<String> names = new HashSet<>();
        shares.values().stream().filter(share -> share.seconds() < needed).forEach(share -> names.addAll(share.gauges));
        shares.values().stream()
                .filter(share -> share.seconds() >= needed)
                .forEach(share -> names.removeAll(share.gauges));
        return names;
    }

    /** Each worker's count over that worker's own time, summed. */
    public double perSecond(String counter) {
        double sum = 0;
        for (Share share : shares.values()) {
            sum += share.perSecond(counter);
        }
        return sum;
    }

    /** One worker's counts and time. */
    private static final class Share {
        private final Map<String, Long> counters = new HashMap<>();
        private final Set<String> gauges = new HashSet<>();
        private long nanos;

        void add(Snapshot snapshot) {
            nanos += snapshot.elapsedNanos();
            gauges.addAll(snapshot.metrics().gauges().keySet());
            snapshot.metrics().counters().forEach((name, value) -> counters.merge(name, value, Long::sum));
        }

        double seconds() {
            return nanos / 1e9;
        }

        double perSecond(String counter) {
            return nanos == 0 ? 0 : counters.getOrDefault(counter, 0L) / seconds();
        }
    }
}
