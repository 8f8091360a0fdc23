package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.ProduceCalls;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** One partition's unsettled batches: keeps them in order, numbers them, and decides on retries. Not thread-safe. */
final class PartitionQueue {
    final int partition;

    /** Whether its producer has it among those with a batch to send. */
    boolean listed;

    private final ProducerRules rules;
    private final long producerId;
    private final Deque<PendingBatch> unsettled = new ArrayDeque<>(1);
    private short epoch;
    private int nextSequence;
    private int inFlight;
    private int flyingTo;
    private long notBeforeNanos;
    /** Until a broker knows the producer, it takes any sequence, so a second batch could overtake a refused first. */
    private boolean known;

    private boolean sequenceBroken;

    PartitionQueue(int partition, ProducerRules rules, ProduceCalls.Identity identity) {
        this.partition = partition;
        this.rules = rules;
        this.producerId = identity.producerId();
        this.epoch = identity.epoch();
        this.known = !rules.idempotent();
    }

    void add(PendingBatch pending) {
        unsettled.add(pending);
    }

    int unsent() {
        return unsettled.size() - inFlight;
    }

    /** How long until a failed batch may go again; not above 0 when it may now. */
    long backoffNanos(long nowNanos) {
        return retrying() ? notBeforeNanos - nowNanos : 0;
    }

    /** The batch that may go to this leader now. After a failure they go one at a time, which keeps their order. */
    @Nullable
    PendingBatch next(int leader, long nowNanos) {
        if (backoffNanos(nowNanos) > 0 || (inFlight > 0 && (leader != flyingTo || !known || retrying()))) {
            return null;
        }
        for (PendingBatch pending : unsettled) {
            if (!pending.inFlight) {
                return pending;
            }
        }
        return null;
    }

    /** Marks what {@link #next} gave as sent. */
    void sent(PendingBatch pending, int leader) {
        if (sequenceBroken && inFlight == 0) {
            startNewEpoch();
        }
        if (!pending.numbered) {
            pending.batch.number(producerId, epoch, rules.idempotent() ? nextSequence : -1);
            pending.numbered = true;
            nextSequence = (nextSequence + pending.batch.count()) & Integer.MAX_VALUE;
        }
        pending.inFlight = true;
        inFlight++;
        flyingTo = leader;
    }

    /** Takes a broker's answer, and returns whether that settles the batch. Otherwise it will be sent again. */
    boolean answered(PendingBatch pending, @Nullable Throwable failure, long nowNanos) {
        pending.inFlight = false;
        inFlight--;
        boolean outOfSequence = failure instanceof OutOfOrderSequenceException;
        // With nothing before it left to fill the gap, the numbering must start again. It was not written.
        sequenceBroken |= outOfSequence && pending.equals(unsettled.peek());
        known |= failure == null;
        if ((outOfSequence || failure instanceof RetriableException) && pending.failures < rules.retries()) {
            pending.failures++;
            pending.lastFailure = failure;
            notBeforeNanos = nowNanos + rules.backoffNanos(pending.failures);
            return false;
        }
        unsettled.remove(pending);
        return true;
    }

    /** Removes the first batch if it waits to be sent, and is past its delivery timeout. */
    @Nullable
    PendingBatch expire(long nowNanos) {
        PendingBatch first = unsettled.peek();
        return first != null
                        && !first.inFlight
                        && nowNanos - first.queuedNanos
                                > rules.deliveryTimeout().toNanos()
                ? unsettled.remove()
                : null;
    }

    /** Removes the batches that wait to be sent, and those in flight too if asked. */
    List<PendingBatch> clear(boolean all) {
        List<PendingBatch> removed =
                unsettled.stream().filter(pending -> all || !pending.inFlight).toList();
        unsettled.removeAll(new HashSet<>(removed));
        inFlight = unsettled.size();
        return removed;
    }

    private boolean retrying() {
        return !unsettled.isEmpty() && unsettled.element().failures > 0;
    }

    /** A broker lets an idempotent producer raise its own epoch, one partition at a time. */
    private void startNewEpoch() {
        if (epoch == Short.MAX_VALUE) {
            throw new BenchmarkException("partition " + partition + " broke its sequence too often");
        }
        epoch++;
        nextSequence = 0;
        known = false;
        sequenceBroken = false;
        unsettled.forEach(pending -> pending.numbered = false);
    }
}
