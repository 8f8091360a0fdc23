package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import io.openmessaging.benchmark.metrics.Tally;
import java.util.HashMap;
import java.util.Map;

/**
 * The messages or operations that a phase, or the summary, answers for: those that were acknowledged or failed in it,
 * and those that it left unsent. Whether they arrive may be known only long after it has ended.
 */
public final class Cohort {
    private final Span span;
    private final long intervalNanos;
    private final Map<Integer, SequenceSet> acknowledged = new HashMap<>();
    private final Map<Integer, SequenceSet> failedSends = new HashMap<>();
    private final Map<String, Cohort> streams = new HashMap<>();
    private long endNanos;
    private long acknowledgedCount;
    private long acknowledgedLater;
    private long unsent;
    private boolean latest = true;

    Cohort(long startNanos, long intervalNanos) {
        this.span = new Span(new Tally(), startNanos);
        this.intervalNanos = intervalNanos;
        this.endNanos = startNanos;
    }

    /** One stream's part of it. */
    public Cohort ofStream(String name) {
        return streams.computeIfAbsent(name, unused -> new Cohort(span.startNanos(), intervalNanos));
    }

    public void add(Interval interval) {
        interval.streams().forEach((name, part) -> ofStream(name).add(part));
        span.tally().add(interval);
        endNanos += intervalNanos;
        addOutcomes(interval);
    }

    void addStragglers(Interval interval) {
        interval.streams().forEach((name, part) -> ofStream(name).addStragglers(part));
        span.tally().addStragglers(interval);
        addOutcomes(interval);
    }

    /** An interval of a later phase. */
    void addLater(Interval interval) {
        interval.streams().forEach((name, part) -> ofStream(name).addLater(part));
        latest = false;
        acknowledgedLater += interval.metrics().counter(Names.ACKNOWLEDGED);
    }

    /** For every interval. Unsent messages are counted a moment after their schedule ends, and so often in the next phase. */
    void addUnsent(Interval interval) {
        interval.streams().forEach((name, part) -> ofStream(name).addUnsent(part));
        Metrics metrics = interval.metrics();
        Long dueBy = metrics.lastEvents().get(Names.UNSENT);
        if (dueBy != null && dueBy > span.startNanos() && dueBy <= endNanos) {
            unsent += metrics.counter(Names.UNSENT) + metrics.counter(Names.NOT_BEGUN);
        }
    }

    /** Also answers for the delivery of another's messages. */
    void addDeliveriesOf(Cohort other) {
        other.acknowledged.forEach((producer, sequences) -> addTo(acknowledged, producer, sequences));
        acknowledgedCount += other.acknowledgedCount;
    }

    void forgetDeliveries() {
        acknowledged.clear();
        acknowledgedCount = 0;
    }

    private void addOutcomes(Interval interval) {
        acknowledgedCount += interval.metrics().counter(Names.ACKNOWLEDGED);
        interval.snapshots().values().stream()
                .flatMap(snapshot -> snapshot.receipts().stream())
                .forEach(receipt -> {
                    if (receipt.fates().get(0) == Receipt.ACKNOWLEDGED) {
                        addTo(acknowledged, receipt.producer(), receipt.sequences());
                    } else if (receipt.fates().get(0) == Receipt.FAILED) {
                        addTo(failedSends, receipt.producer(), receipt.sequences());
                    }
                });
    }

    private static void addTo(Map<Integer, SequenceSet> byProducer, int producer, SequenceSet sequences) {
        byProducer.computeIfAbsent(producer, unused -> new SequenceSet()).addAll(sequences);
    }

    Span span() {
        return span;
    }

    public Metrics metrics() {
        return span.tally().metrics();
    }

    long endNanos() {
        return endNanos;
    }

    /** By producer. */
    public Map<Integer, SequenceSet> acknowledged() {
        return acknowledged;
    }

    /** By producer. */
    public Map<Integer, SequenceSet> failedSends() {
        return failedSends;
    }

    /** How many are this cohort's, of the run's last so many acknowledged messages. */
    public long amongLast(long messages) {
        return Math.min(acknowledgedCount, Math.max(0, messages - acknowledgedLater));
    }

    public long failed() {
        return metrics().counter(Names.FAILED) + metrics().counter(Names.OPERATIONS_FAILED);
    }

    public long unsent() {
        return unsent;
    }

    /** Whether no phase has followed, so that what is still under way would finish in this one. */
    public boolean isLatest() {
        return latest;
    }
}
