package io.openmessaging.benchmark.metrics;

import java.util.Map;

/** One interval of the whole fleet: each worker's snapshot by the worker's name, and their merged metrics. */
public record Interval(long index, Map<String, Snapshot> snapshots, Metrics metrics) {
    public static Interval merge(long index, Map<String, Snapshot> snapshots) {
        Metrics merged = new Metrics();
        snapshots.values().forEach(snapshot -> merged.merge(snapshot.metrics()));
        return new Interval(index, snapshots, merged);
    }

    /** No worker has more to send under its present orders. */
    public boolean finished() {
        return snapshots.values().stream().allMatch(Snapshot::finished);
    }

    public long lag() {
        return snapshots.values().stream().mapToLong(Snapshot::lag).sum();
    }
}
