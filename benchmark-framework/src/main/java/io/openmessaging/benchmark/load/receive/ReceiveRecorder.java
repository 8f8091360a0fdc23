package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.SequenceRuns;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What some of a worker's consumers received. One lock covers it all, so that every interval agrees with itself. */
public final class ReceiveRecorder {
    /** A timestamp this far ahead of the wall clock is a driver's way of saying "unknown". */
    private static final long UNKNOWN_BEYOND_MILLIS = 3_600_000;

    private final Histogram endToEnd = Metrics.newHistogram();
    private final Histogram byTimestamp = Metrics.newHistogram();
    private final Map<String, Long> anomalies = new HashMap<>();
    private final Map<String, Long> partitionBytes = new HashMap<>();
    private final @Nullable String group;
    /** Only of this interval, since producers times subscriptions can be millions. */
    private Map<Long, SequenceRuns> sequences = new HashMap<>();

    private long messages;
    private long bytes;
    private long lastNanos;
    private long drainedBytes;
    private long lastDrainedNanos;

    /** The group is the source under which these figures also appear, when its consumers are all of one. */
    public ReceiveRecorder(@Nullable String group) {
        this.group = group;
    }

    /**
     * Shared by this recorder's consumers of a subscription, whose sparse parts often join into runs. Valid while the
     * caller holds this recorder's lock.
     */
    public SequenceRuns track(int producer, int subscription) {
        // An odd factor keeps the keys distinct, and spreads their hashes.
        long key = ((long) producer << 32 | subscription) * 0x9E3779B97F4A7C15L;
        return sequences.computeIfAbsent(key, unused -> new SequenceRuns(producer, subscription));
    }

    /** The caller holds this recorder's lock, so that it can record a whole batch under one. */
    public void stamped(SequenceRuns from, long sequence, Arrival arrival) {
        from.add(sequence, arrival.count());
        count(arrival);
    }

    /** The latency of stamped messages. The caller holds this recorder's lock until it has counted them too. */
    public void timed(long arrivalNanos, long dueMicros, int count) {
        long micros = Metrics.toMicros(arrivalNanos) - dueMicros;
        if (micros < 0) {
            note(Names.BEFORE_DUE, count);
        }
        endToEnd.recordValueWithCount(Math.max(0, micros), count);
    }

    /** The caller holds this recorder's lock. */
    void unstamped(Arrival arrival) {
        if (hasTimestamp(arrival) && arrival.ageMillis() < 0) {
            note(Names.BEFORE_DUE, arrival.count());
        }
        count(arrival);
    }

    synchronized void fromPartition(String source, long size) {
        partitionBytes.merge(source, size, Long::sum);
    }

    /** Counts something that should not happen, or that happens only with some drivers. */
    synchronized void note(String counter, long increase) {
        anomalies.merge(counter, increase, Long::sum);
    }

    /** Subscriptions that received the same messages share a receipt. That is worked out without holding consumers up. */
    void cut(Metrics metrics, List<Receipt> receipts) {
        Map<Receipt, List<Integer>> alike = new HashMap<>();
        for (SequenceRuns runs : cutFigures(metrics)) {
            long repeats = runs.cut(receipt -> alike.computeIfAbsent(receipt.of(List.of()), unused -> new ArrayList<>())
                    .add(runs.fate()));
            if (repeats > 0) {
                metrics.count(Names.DUPLICATED, "msg", repeats);
                if (group != null) {
                    metrics.count(Names.DUPLICATED + group, "msg", repeats);
                }
            }
        }
        alike.forEach((receipt, subscriptions) -> receipts.add(receipt.of(subscriptions)));
    }

    private synchronized Collection<SequenceRuns> cutFigures(Metrics metrics) {
        metrics.count(Names.RECEIVED, "msg", messages);
        metrics.count(Names.RECEIVED_BYTES, "B", bytes);
        if (messages > 0) {
            metrics.lastEvent(Names.RECEIVED, lastNanos);
        }
        if (drainedBytes > 0) {
            metrics.count(Names.DRAINED_BYTES, "B", drainedBytes);
            metrics.lastEvent(Names.DRAINED_BYTES, lastDrainedNanos);
        }
        if (group != null) {
            metrics.count(Names.RECEIVED + group, "msg", messages);
            metrics.count(Names.RECEIVED_BYTES + group, "B", bytes);
            if (endToEnd.getTotalCount() > 0) {
                metrics.add(Names.END_TO_END + group, endToEnd);
            } else {
                metrics.add(Names.END_TO_END_BY_TIMESTAMP + group, byTimestamp);
            }
            if (messages > 0) {
                metrics.lastEvent(Names.RECEIVED + group, lastNanos);
            }
        }
        partitionBytes.forEach((source, count) -> metrics.count(Names.RECEIVED_BYTES + source, "B", count));
        partitionBytes.replaceAll((source, count) -> 0L);
        metrics.take(Names.END_TO_END, endToEnd);
        metrics.take(Names.END_TO_END_BY_TIMESTAMP, byTimestamp);
        anomalies.forEach((name, count) -> metrics.count(name, "msg", count));
        anomalies.clear();
        messages = 0;
        bytes = 0;
        drainedBytes = 0;
        Collection<SequenceRuns> taken = sequences.values();
        sequences = new HashMap<>();
        return taken;
    }

    private void count(Arrival arrival) {
        messages += arrival.count();
        bytes += arrival.bytes();
        lastNanos = Math.max(lastNanos, arrival.nanos());
        if (hasTimestamp(arrival)) {
            byTimestamp.recordValueWithCount(Math.max(0, arrival.ageMillis()) * 1000, arrival.count());
        }
        if (arrival.fromBacklog()) {
            drainedBytes += arrival.bytes();
            lastDrainedNanos = lastNanos;
        }
    }

    private static boolean hasTimestamp(Arrival arrival) {
        return arrival.ageMillis() > -UNKNOWN_BEYOND_MILLIS;
    }

    /**
     * Deliveries that are alike.
     *
     * @param ageMillis by the driver's timestamp; far below zero when there is none
     * @param fromBacklog it was waiting when the consumers resumed
     */
    public record Arrival(long nanos, int count, int size, long ageMillis, boolean fromBacklog) {
        long bytes() {
            return (long) count * size;
        }
    }
}
