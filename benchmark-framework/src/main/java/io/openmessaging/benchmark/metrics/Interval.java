package io.openmessaging.benchmark.metrics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One interval of the whole fleet: each worker's snapshot by the worker's name, and their merged metrics.
 *
 * @param streams each stream's own interval, once {@link #addUp} has put them into the rest
 */
public record Interval(long index, Map<String, Snapshot> snapshots, Metrics metrics, Map<String, Interval> streams) {
    public Interval(long index, Map<String, Snapshot> snapshots, Metrics metrics) {
        this(index, snapshots, metrics, new LinkedHashMap<>());
    }

    public static Interval merge(long index, Map<String, Snapshot> snapshots) {
        Metrics merged = new Metrics();
        snapshots.values().forEach(snapshot -> merged.merge(snapshot.metrics()));
        return new Interval(index, snapshots, merged);
    }

    /** One stream's part, as the workers cut it. */
    public Interval split(String stream) {
        Map<String, Snapshot> parts = new LinkedHashMap<>();
        snapshots.forEach((worker, snapshot) -> parts.put(worker, snapshot.ofStream(stream)));
        return merge(index, parts);
    }

    /** Takes the parts back, and adds up what has no source of its own, such as a group. */
    public void addUp(Map<String, Interval> parts) {
        streams.putAll(parts);
        snapshots.replaceAll((worker, snapshot) -> {
            List<Snapshot> own = parts.values().stream()
                    .flatMap(part -> Stream.ofNullable(part.snapshots.get(worker)))
                    .toList();
            Snapshot sum = new Snapshot(index, snapshot.elapsedNanos(), new Metrics(), List.of(), true, 0).plus(own);
            metrics.merge(sum.metrics());
            sum.metrics().merge(snapshot.metrics());
            return new Snapshot(
                    index, snapshot.elapsedNanos(), sum.metrics(), List.of(), snapshot.finished(), snapshot.lag());
        });
        parts.values().stream()
                .flatMap(part -> Stream.ofNullable(part.metrics.gauges().get(Names.BACKLOG)))
                .reduce(Double::sum)
                .ifPresent(backlog -> metrics.gauge(Names.BACKLOG, "msg", backlog));
    }

    /** No worker has more to send under its present orders. */
    public boolean finished() {
        return snapshots.values().stream().allMatch(Snapshot::finished);
    }

    public long lag() {
        return snapshots.values().stream().mapToLong(Snapshot::lag).sum();
    }
}
