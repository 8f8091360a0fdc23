package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.value.ProcessingTime;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One consumer's work on its messages, as time for which its callback is held. A park that overshoots is made up for
 * on the messages that waited meanwhile, so the work is exact in the long run.
 */
final class Processing {
    /** A message that comes later than this after the last was not waiting for it. */
    private static final long WAITING_WITHIN_NANOS = 1_000_000;

    /** After a longer pause of this JVM, making up for it would be a burst that no real consumer has. */
    private static final long MAX_MADE_UP_NANOS = 100_000_000;

    private final ProcessingTime work;
    private final String source;
    private final SplittableRandom random;
    private final RunTime time;
    private final ConsumerPause gate;

    private long endNanos;
    private long freedNanos;
    private long totalNanos;
    private long cutAtNanos;
    private long doneAtCutNanos;

    private Processing(ProcessingTime work, String source, SplittableRandom random, RunTime time, ConsumerPause gate) {
        this.work = work;
        this.source = source;
        this.random = random;
        this.time = time;
        this.gate = gate;
    }

    /** Null for a consumer that does no work. */
    static @Nullable Processing of(ConsumerSlot slot, ReadSettings reading, RunTime time, ConsumerPause gate) {
        ConsumerGroup group = reading.groupOf(slot).orElse(null);
        ProcessingTime work = group == null ? null : group.processing();
        if (group == null || work == null) {
            return null;
        }
        long seed = reading.seed() + Objects.hash(group.name(), slot.firstProducer(), slot.seat());
        return new Processing(work, group.source(), new SplittableRandom(seed), time, gate);
    }

    /** The work's length is known when it begins, so its latency is booked with the receipt, and lacks the same messages. */
    void process(ConsecutiveMessages one, boolean stamped, ReceiveRecorder recorder) {
        long dueNanos = stamped ? Stamp.value(one.second) * 1000 : dueByTimestamp(one);
        if (gate.skipsWork(dueNanos)) {
            return;
        }
        long nanos = begin(one.arrivalNanos, dueNanos);
        if (stamped) {
            recorder.processed(one.arrivalNanos + nanos - dueNanos);
        }
        awaitEnd();
    }

    private long dueByTimestamp(ConsecutiveMessages one) {
        return one.timestamp > 0 ? one.timestamp * 1_000_000 - time.epochNanosAtOrigin() : one.arrivalNanos;
    }

    /** Takes a message on, and returns how long its work is. {@link #awaitEnd} must follow. */
    synchronized long begin(long arrivalNanos, long dueNanos) {
        long overshoot = arrivalNanos - freedNanos < WAITING_WITHIN_NANOS
                ? Math.min(MAX_MADE_UP_NANOS, freedNanos - endNanos)
                : 0;
        long start = Math.max(arrivalNanos - overshoot, Math.min(dueNanos, arrivalNanos));
        long nanos = work.drawNanos(random);
        endNanos = Math.max(start, endNanos) + nanos;
        freedNanos = endNanos;
        totalNanos += nanos;
        return nanos;
    }

    void awaitEnd() {
        gate.holdUntil(endNanos(), time);
        synchronized (this) {
            freedNanos = Math.max(endNanos, time.now());
        }
    }

    boolean isBusy() {
        return endNanos() > time.now();
    }

    private synchronized long endNanos() {
        return endNanos;
    }

    synchronized void cut(Metrics metrics) {
        long now = time.now();
        long done = totalNanos - Math.max(0, endNanos - now);
        metrics.count(Names.PROCESSING_NANOS + source, "ns", done - doneAtCutNanos);
        metrics.gauge(
                Names.BUSIEST_CONSUMER + source,
                "%",
                Math.min(100, 100.0 * (done - doneAtCutNanos) / (now - cutAtNanos)));
        doneAtCutNanos = done;
        cutAtNanos = now;
    }
}
