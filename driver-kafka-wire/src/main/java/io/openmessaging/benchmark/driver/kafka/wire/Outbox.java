package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.Link;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.ProduceCalls;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.InvalidMetadataException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A producer's unsettled batches. A sender adds to it, and the producer's own thread sends them over the link. */
final class Outbox {
    /** As a partition: whichever is least behind. */
    static final int ANY = -1;

    private static final int NO_LEADER = -1;

    private final Link link;
    private final ProduceCalls calls;
    private final ProducerRules rules;
    private final Runnable retried;
    private final Lane[] lanes;
    /** By partition, as last seen by the producer's thread. */
    private final int[] leaders;
    /** The lanes with a batch to send, longest waiting first. */
    private final Set<Lane> waiting = new LinkedHashSet<>();

    private long bytes;
    private int turn;
    private @Nullable RuntimeException refusal;

    Outbox(Link link, ProduceCalls calls, ProducerRules rules, Runnable retried) {
        this.link = link;
        this.calls = calls;
        this.rules = rules;
        this.retried = retried;
        ProduceCalls.Identity identity = rules.idempotent() ? calls.identify() : ProduceCalls.Identity.NONE;
        lanes = new Lane[link.partitions()];
        Arrays.setAll(lanes, partition -> new Lane(partition, rules, identity));
        leaders = new int[lanes.length];
        Arrays.setAll(leaders, partition -> link.leader(partition).map(Node::id).orElse(NO_LEADER));
        turn = ThreadLocalRandom.current().nextInt(lanes.length);
    }

    /** What a sender has to place. */
    enum Need {
        /** It waits until some broker has nothing queued, and grows meanwhile. */
        PART_OF_A_BATCH,
        /** Any partition with nothing queued will do, so that a request can carry several. */
        A_FULL_BATCH,
        /** Keys may lead anywhere. */
        EVERY_PARTITION
    }

    synchronized boolean awaitRoom(Need need, long limitNanos) throws InterruptedException {
        long deadline = System.nanoTime() + limitNanos;
        while (refusal == null && !hasRoom(need)) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    private boolean hasRoom(Need need) {
        return (bytes == 0 || bytes + rules.batchBytes() <= rules.bufferBytes())
                && (waiting.isEmpty() || (need != Need.EVERY_PARTITION && freeLane(need) != ANY));
    }

    /** The next partition in turn that has room, if any has. */
    private int freeLane(Need need) {
        Set<Integer> busy = new HashSet<>();
        if (need == Need.PART_OF_A_BATCH) {
            waiting.forEach(lane -> busy.add(leaders[lane.partition]));
        }
        for (int i = 0; i < lanes.length; i++) {
            int partition = (turn + i) % lanes.length;
            if (!lanes[partition].hasUnsent() && !busy.contains(leaders[partition])) {
                return partition;
            }
        }
        return ANY;
    }

    /** Never blocks. The caller then wakes the link. */
    synchronized void add(int partition, Parcel parcel, Need need) {
        if (refusal != null) {
            parcel.settle(refusal);
            return;
        }
        int chosen = partition;
        if (chosen == ANY) {
            int free = freeLane(need);
            chosen = free == ANY ? turn : free;
            turn = (chosen + 1) % lanes.length;
        }
        lanes[chosen].add(parcel);
        waiting.add(lanes[chosen]);
        bytes += parcel.size;
    }

    /** Gives each broker that is ready one request. */
    void dispatch() {
        gather().forEach((broker, request) -> calls.produce(
                broker,
                request.batches,
                (partition, failure) ->
                        answered(lanes[partition], Objects.requireNonNull(request.parcels.get(partition)), failure)));
    }

    private synchronized Map<Node, Request> gather() {
        if (waiting.isEmpty()) {
            return Map.of();
        }
        Map<Node, Request> requests = new HashMap<>();
        long now = System.nanoTime();
        for (Lane lane : List.copyOf(waiting)) {
            expire(lane, now);
            Node leader = link.leader(lane.partition).orElse(null);
            leaders[lane.partition] = leader == null ? NO_LEADER : leader.id();
            Parcel parcel = leader == null ? null : lane.next(leader.id(), now);
            if (leader == null) {
                link.findLeaders();
            } else if (parcel != null
                    && link.ready(leader)
                    && requests.computeIfAbsent(leader, unused -> new Request()).takes(lane.partition, parcel)) {
                lane.sent(parcel, leader.id());
                requeue(lane);
            } else if (lane.backoffNanos(now) > 0) {
                link.wakeWithin(TimeUnit.NANOSECONDS.toMillis(lane.backoffNanos(now)) + 1);
            }
        }
        return requests;
    }

    private void expire(Lane lane, long now) {
        for (Parcel late = lane.expire(now); late != null; late = lane.expire(now)) {
            String cause =
                    late.lastFailure == null ? "it was never sent" : BenchmarkException.describe(late.lastFailure);
            settle(late, new TimeoutException("A batch was not acknowledged within delivery.timeout.ms: " + cause));
            requeue(lane);
        }
    }

    private void answered(Lane lane, Parcel parcel, @Nullable KafkaException failure) {
        if (failure instanceof InvalidMetadataException) {
            link.findLeaders();
        }
        synchronized (this) {
            if (lane.answered(parcel, failure, System.nanoTime())) {
                settle(parcel, failure);
            } else {
                retried.run();
                waiting.add(lane);
            }
        }
    }

    private void requeue(Lane lane) {
        waiting.remove(lane);
        if (lane.hasUnsent()) {
            waiting.add(lane);
        }
        notifyAll();
    }

    private void settle(Parcel parcel, @Nullable Throwable failure) {
        boolean wasFull = bytes + rules.batchBytes() > rules.bufferBytes();
        bytes -= parcel.size;
        parcel.settle(failure);
        if (wasFull) {
            notifyAll();
        }
    }

    /** Fails the batches that wait to be sent, and those in flight too if asked. */
    synchronized void fail(RuntimeException cause, boolean all) {
        for (Lane lane : lanes) {
            lane.clear(all).forEach(parcel -> settle(parcel, cause));
        }
        waiting.clear();
        notifyAll();
    }

    /** From now on, what is added fails with the first such cause. */
    synchronized void refuse(RuntimeException cause) {
        refusal = Objects.requireNonNullElse(refusal, cause);
        notifyAll();
    }

    synchronized boolean isEmpty() {
        return bytes == 0;
    }

    /** At most one batch for each partition, within {@code max.request.size}. */
    private final class Request {
        final Map<Integer, Parcel> parcels = new HashMap<>();
        final Map<Integer, EncodedBatch> batches = new HashMap<>();
        private long size;

        boolean takes(int partition, Parcel parcel) {
            if (size > 0 && size + parcel.size > rules.requestBytes()) {
                return false;
            }
            size += parcel.size;
            parcels.put(partition, parcel);
            batches.put(partition, parcel.batch);
            return true;
        }
    }
}
