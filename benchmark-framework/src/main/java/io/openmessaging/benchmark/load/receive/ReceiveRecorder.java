package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import java.util.BitSet;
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
    private @Nullable Histogram processed;
    private final Map<String, Long> anomalies = new HashMap<>();
    private final Map<String, Long> partitionBytes = new HashMap<>();
    private final @Nullable String group;
    private final BitSet subscriptions = new BitSet();

    private int subscriptionCount;
    private Deliveries deliveries = new Deliveries();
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
     * The caller holds this recorder's lock, so that it can record a whole batch under one.
     *
     * @param partition negative when the driver names none
     */
    public void stamped(int producer, int subscription, int partition, long sequence, Arrival arrival) {
        if (!subscriptions.get(subscription)) {
            subscriptions.set(subscription);
            subscriptionCount++;
        }
        deliveries.add(producer, subscription, partition, sequence, arrival.count(), subscriptionCount);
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

    synchronized void processed(long sinceDueNanos) {
        if (processed == null) {
            processed = Metrics.newHistogram();
        }
        processed.recordValue(Math.max(0, Metrics.toMicros(sinceDueNanos)));
    }

    synchronized void fromPartition(String source, long size) {
        partitionBytes.merge(source, size, Long::sum);
    }

    /** Counts something that should not happen, or that happens only with some drivers. */
    synchronized void note(String counter, long increase) {
        anomalies.merge(counter, increase, Long::sum);
    }

    /** The receipts are worked out without holding consumers up. */
    void cut(Metrics metrics, List<Receipt> receipts) {
        long repeats = cutFigures(metrics).cut(receipts);
        if (repeats > 0) {
            metrics.count(Names.DUPLICATED, "msg", repeats);
            if (group != null) {
                metrics.count(Names.DUPLICATED + group, "msg", repeats);
            }
        }
    }

    private synchronized Deliveries cutFigures(Metrics metrics) {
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
        if (processed != null) {
            metrics.add(Names.PROCESSED + group, processed);
            metrics.take(Names.PROCESSED, processed);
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
        Deliveries taken = deliveries;
        deliveries = new Deliveries();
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
