package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How far each group is behind: in messages, and in the seconds since that many were still to be acknowledged. It
 * remembers only as far back as the slowest group has read.
 */
final class GroupLag {
    private final List<ConsumerGroup> groups;

    /** The time, in seconds, at which the count of acknowledged messages last stood at each value. */
    private final TreeMap<Long, Double> lastAt = new TreeMap<>(Map.of(0L, 0.0));

    /** And the time at which the interval that reached each value ended. */
    private final TreeMap<Long, Double> firstAt = new TreeMap<>();

    private double now;

    GroupLag(List<ConsumerGroup> groups) {
        this.groups = groups;
    }

    /** The totals are the run's counters, with this interval's. */
    void addTo(Interval interval, Map<String, Long> totals) {
        if (groups.isEmpty()) {
            return;
        }
        now += interval.snapshots().values().stream()
                        .mapToLong(Snapshot::elapsedNanos)
                        .max()
                        .orElse(0)
                / 1e9;
        long acknowledged = totals.getOrDefault(Names.ACKNOWLEDGED, 0L);
        lastAt.put(acknowledged, now);
        firstAt.putIfAbsent(acknowledged, now);
        long slowest = acknowledged;
        for (ConsumerGroup group : groups) {
            long read = Math.max(
                    lastAt.firstKey(),
                    Math.min(acknowledged, totals.getOrDefault(Names.RECEIVED + group.source(), 0L)));
            interval.metrics().gauge(Names.BACKLOG + group.source(), "msg", (double) (acknowledged - read));
            interval.metrics()
                    .gauge(
                            Names.BACKLOG_SECONDS + group.source(),
                            "s",
                            read == acknowledged ? 0 : now - acknowledgedAt(read + 1));
            slowest = Math.min(slowest, read);
        }
        long needed = lastAt.floorKey(slowest);
        lastAt.headMap(needed).clear();
        firstAt.headMap(needed).clear();
    }

    /** An interval's acknowledgements are taken to be spread evenly over it. */
    private double acknowledgedAt(long message) {
        Map.Entry<Long, Double> from = lastAt.lowerEntry(message);
        Map.Entry<Long, Double> to = firstAt.ceilingEntry(message);
        return from.getValue()
                + (to.getValue() - from.getValue()) * (message - from.getKey()) / (to.getKey() - from.getKey());
    }
}
