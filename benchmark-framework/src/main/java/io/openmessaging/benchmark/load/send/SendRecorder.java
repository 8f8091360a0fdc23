package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.SequenceRuns;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of one sender's messages. One lock covers counts, latencies and sequences, so that every interval
 * agrees with itself.
 */
public final class SendRecorder {
    private final SpanHistogram publish = new SpanHistogram();
    private final SpanHistogram service = new SpanHistogram();
    private final SpanHistogram lateness = new SpanHistogram();
    private final Histogram wakeDelay = Metrics.newHistogram();

    private final List<SequenceRuns> sequences = new ArrayList<>();
    private final Map<List<Integer>, SequenceRuns> unacknowledged = new HashMap<>();
    private Metrics failures = new Metrics();
    private @Nullable Throwable lastFailure;
    private long alike;
    private long aborted;
    private long bytes;
    private long headerBytes;
    private long tombstones;
    private long lastNanos;
    private long blockedNanos;

    synchronized SequenceRuns track(int producer) {
        SequenceRuns runs = new SequenceRuns(producer, Receipt.ACKNOWLEDGED);
        sequences.add(runs);
        return runs;
    }

    /** Flat-out messages are due when they are sent. */
    public synchronized void acknowledged(
            ProducerHandle from, long sequence, int size, long dueNanos, long sentNanos, long nowNanos) {
        time(dueNanos, sentNanos, nowNanos, 1);
        count(from, sequence, 1, size, nowNanos);
    }

    /** Some messages of a batch, from its {@code first} on. */
    synchronized void acknowledged(
            ProducerHandle from,
            long batchSequence,
            BatchTimes times,
            int first,
            int count,
            long allBytes,
            long nowNanos) {
        int step = times.alike() ? count : 1;
        for (int message = first; message < first + count; message += step) {
            long due = times.dueNanos(message);
            time(due, times.sentNanos(due), nowNanos, step);
        }
        count(from, batchSequence + first, count, allBytes, nowNanos);
    }

    private void time(long dueNanos, long sentNanos, long nowNanos, int count) {
        publish.record(nowNanos - dueNanos, count);
        service.record(nowNanos - sentNanos, count);
        lateness.record(sentNanos - dueNanos, count);
    }

    private void count(ProducerHandle from, long sequence, int count, long allBytes, long nowNanos) {
        bytes += allBytes;
        lastNanos = Math.max(lastNanos, nowNanos);
        from.acknowledgements().add(sequence, count);
    }

    /** What an acknowledged message had beside its payload, or in its place. */
    synchronized void carried(int bytesOfHeaders, boolean tombstone) {
        headerBytes += bytesOfHeaders;
        tombstones += tombstone ? 1 : 0;
    }

    synchronized void failed(int producer, long sequence, int count, Throwable cause) {
        identifyFailed(producer, sequence, count);
        countFailed(count, cause);
    }

    synchronized void identifyFailed(int producer, long sequence, int count) {
        unacknowledged(producer, Receipt.FAILED).add(sequence, count);
    }

    /** Failures come in long runs of one cause, so a run is put into words only when it ends. */
    synchronized void countFailed(int count, Throwable cause) {
        if (lastFailure == null
                || lastFailure.getClass() != cause.getClass()
                || !Objects.equals(lastFailure.getMessage(), cause.getMessage())) {
            bookFailures();
            lastFailure = cause;
        }
        alike += count;
    }

    private void bookFailures() {
        if (lastFailure != null) {
            failures.error(Names.SEND, BenchmarkException.describe(lastFailure), alike);
        }
        failures.count(Names.FAILED, "msg", alike);
        lastFailure = null;
        alike = 0;
    }

    synchronized void aborted(int producer, long sequence) {
        unacknowledged(producer, Receipt.ABORTED).add(sequence, 1);
        aborted++;
    }

    private SequenceRuns unacknowledged(int producer, int fate) {
        return unacknowledged.computeIfAbsent(List.of(producer, fate), unused -> new SequenceRuns(producer, fate));
    }

    /** So many messages were each this late because the sender was not running. */
    synchronized void woke(long lateNanos, long messages) {
        wakeDelay.recordValueWithCount(Metrics.toMicros(lateNanos), messages);
    }

    /** A send returned only once it was acknowledged, after this long. */
    synchronized void blocked(long nanos) {
        blockedNanos += Math.max(0, nanos);
    }

    /** A wait is known only when it ends, so what does not fit into this interval is kept for the next. */
    synchronized long takeBlockedNanos(long elapsedNanos) {
        long taken = Math.min(blockedNanos, elapsedNanos);
        blockedNanos -= taken;
        return taken;
    }

    synchronized void cut(Metrics metrics, List<Receipt> receipts) {
        long acknowledged = publish.flush().getTotalCount();
        metrics.count(Names.ACKNOWLEDGED, "msg", acknowledged);
        metrics.count(Names.ACKNOWLEDGED_BYTES, "B", bytes);
        bookFailures();
        metrics.merge(failures);
        failures = new Metrics();
        if (acknowledged > 0) {
            metrics.lastEvent(Names.ACKNOWLEDGED, lastNanos);
        }
        metrics.take(Names.PUBLISH, publish.flush());
        metrics.take(Names.SERVICE, service.flush());
        metrics.take(Names.LATENESS, lateness.flush());
        metrics.take(Names.WAKE_DELAY, wakeDelay);
        sequences.forEach(runs -> runs.cut(receipts::add));
        unacknowledged.values().forEach(runs -> runs.cut(receipts::add));
        if (aborted > 0) {
            metrics.count(Names.ABORTED, "msg", aborted);
            aborted = 0;
        }
        if (headerBytes > 0) {
            metrics.count(Names.HEADER_BYTES, "B", headerBytes);
            headerBytes = 0;
        }
        if (tombstones > 0) {
            metrics.count(Names.TOMBSTONES, "msg", tombstones);
            tombstones = 0;
        }
        bytes = 0;
    }
}
