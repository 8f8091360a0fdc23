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
final class Lane {
    final int partition;
    private final ProducerRules rules;
    private final long producerId;
    private final Deque<Parcel> parcels = new ArrayDeque<>();
    private short epoch;
    private int nextSequence;
    private int inFlight;
    private int flyingTo;
    private long notBeforeNanos;
    /** Until a broker knows the producer, it takes any sequence, so a second batch could overtake a refused first. */
    private boolean known;

    private boolean sequenceBroken;

    Lane(int partition, ProducerRules rules, ProduceCalls.Identity identity) {
        this.partition = partition;
        this.rules = rules;
        this.producerId = identity.producerId();
        this.epoch = identity.epoch();
        this.known = !rules.idempotent();
    }

    void add(Parcel parcel) {
        parcels.add(parcel);
    }

    boolean hasUnsent() {
        return parcels.size() > inFlight;
    }

    /** How long until a failed batch may go again; not above 0 when it may now. */
    long backoffNanos(long nowNanos) {
        return retrying() ? notBeforeNanos - nowNanos : 0;
    }

    /** The batch that may go to this leader now. After a failure they go one at a time, which keeps their order. */
    @Nullable
    Parcel next(int leader, long nowNanos) {
        if (backoffNanos(nowNanos) > 0 || (inFlight > 0 && (leader != flyingTo || !known || retrying()))) {
            return null;
        }
        for (Parcel parcel : parcels) {
            if (!parcel.inFlight) {
                return parcel;
            }
        }
        return null;
    }

    /** Marks what {@link #next} gave as sent. */
    void sent(Parcel parcel, int leader) {
        if (sequenceBroken && inFlight == 0) {
            startNewEpoch();
        }
        if (!parcel.numbered) {
            parcel.batch.number(producerId, epoch, rules.idempotent() ? nextSequence : -1);
            parcel.numbered = true;
            nextSequence = (nextSequence + parcel.batch.count()) & Integer.MAX_VALUE;
        }
        parcel.inFlight = true;
        inFlight++;
        flyingTo = leader;
    }

    /** Takes a broker's answer, and returns whether that settles the batch. Otherwise it will be sent again. */
    boolean answered(Parcel parcel, @Nullable Throwable failure, long nowNanos) {
        parcel.inFlight = false;
        inFlight--;
        boolean outOfSequence = failure instanceof OutOfOrderSequenceException;
        // With nothing before it left to fill the gap, the numbering must start again. It was not written.
        sequenceBroken |= outOfSequence && parcel.equals(parcels.peek());
        known |= failure == null;
        if ((outOfSequence || failure instanceof RetriableException) && parcel.failures < rules.retries()) {
            parcel.failures++;
            parcel.lastFailure = failure;
            notBeforeNanos = nowNanos + rules.backoffNanos(parcel.failures);
            return false;
        }
        parcels.remove(parcel);
        return true;
    }

    /** Removes the first batch if it waits to be sent, and is past its delivery timeout. */
    @Nullable
    Parcel expire(long nowNanos) {
        Parcel first = parcels.peek();
        return first != null
                        && !first.inFlight
                        && nowNanos - first.queuedNanos
                                > rules.deliveryTimeout().toNanos()
                ? parcels.remove()
                : null;
    }

    /** Removes the batches that wait to be sent, and those in flight too if asked. */
    List<Parcel> clear(boolean all) {
        List<Parcel> removed =
                parcels.stream().filter(parcel -> all || !parcel.inFlight).toList();
        parcels.removeAll(new HashSet<>(removed));
        inFlight = parcels.size();
        return removed;
    }

    private boolean retrying() {
        return !parcels.isEmpty() && parcels.element().failures > 0;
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
        parcels.forEach(parcel -> parcel.numbered = false);
    }
}
