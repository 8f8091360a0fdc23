package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.LeaderConnections;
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

/** A producer's unsettled batches. A sender adds to it, and the producer's own thread sends them. */
final class SendQueue {
    /** As a partition: whichever is least behind. */
    static final int ANY = -1;

    private static final int NO_LEADER = -1;

    private final LeaderConnections network;
    private final ProduceCalls calls;
    private final ProducerRules rules;
    private final Runnable retried;
    private final PartitionQueue[] queues;
    /** By partition, as last seen by the producer's thread. */
    private final int[] leaders;
    /** The queues with a batch to send, longest waiting first. */
    private final Set<PartitionQueue> waiting = new LinkedHashSet<>();

    private long bytes;
    private int turn;
    private @Nullable RuntimeException refusal;

    SendQueue(LeaderConnections network, ProduceCalls calls, ProducerRules rules, Runnable retried) {
        this.network = network;
        this.calls = calls;
        this.rules = rules;
        this.retried = retried;
        ProduceCalls.Identity identity = rules.idempotent() ? calls.identify() : ProduceCalls.Identity.NONE;
        queues = new PartitionQueue[network.partitions()];
        Arrays.setAll(queues, partition -> new PartitionQueue(partition, rules, identity));
        leaders = new int[queues.length];
        Arrays.setAll(
                leaders, partition -> network.leader(partition).map(Node::id).orElse(NO_LEADER));
        turn = ThreadLocalRandom.current().nextInt(queues.length);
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
                && (waiting.isEmpty() || (need != Need.EVERY_PARTITION && freePartition(need) != ANY));
    }

    /** The next partition in turn that has room, if any has. */
    private int freePartition(Need need) {
        Set<Integer> busy = new HashSet<>();
        if (need == Need.PART_OF_A_BATCH) {
            waiting.forEach(queue -> busy.add(leaders[queue.partition]));
        }
        for (int i = 0; i < queues.length; i++) {
            int partition = (turn + i) % queues.length;
            if (!queues[partition].hasUnsent() && !busy.contains(leaders[partition])) {
                return partition;
            }
        }
        return ANY;
    }

    /** Never blocks. The caller then wakes the network thread. */
    synchronized void add(int partition, PendingBatch pending, Need need) {
        if (refusal != null) {
            pending.settle(refusal);
            return;
        }
        int chosen = partition;
        if (chosen == ANY) {
            int free = freePartition(need);
            chosen = free == ANY ? turn : free;
            turn = (chosen + 1) % queues.length;
        }
        queues[chosen].add(pending);
        waiting.add(queues[chosen]);
        bytes += pending.size;
    }

    /** Gives each broker that is ready one request. */
    void dispatch() {
        gather().forEach((broker, request) -> calls.produce(
                broker,
                request.batches,
                (partition, failure) -> answered(
                        queues[partition], Objects.requireNonNull(request.unsettled.get(partition)), failure)));
    }

    private synchronized Map<Node, Request> gather() {
        if (waiting.isEmpty()) {
            return Map.of();
        }
        Map<Node, Request> requests = new HashMap<>();
        long now = System.nanoTime();
        for (PartitionQueue queue : List.copyOf(waiting)) {
            expire(queue, now);
            Node leader = network.leader(queue.partition).orElse(null);
            leaders[queue.partition] = leader == null ? NO_LEADER : leader.id();
            PendingBatch pending = leader == null ? null : queue.next(leader.id(), now);
            if (leader == null) {
                network.findLeaders();
            } else if (pending != null
                    && network.ready(leader)
                    && requests.computeIfAbsent(leader, unused -> new Request()).takes(queue.partition, pending)) {
                queue.sent(pending, leader.id());
                requeue(queue);
            } else if (queue.backoffNanos(now) > 0) {
                network.wakeWithin(TimeUnit.NANOSECONDS.toMillis(queue.backoffNanos(now)) + 1);
            }
        }
        return requests;
    }

    private void expire(PartitionQueue queue, long now) {
        for (PendingBatch late = queue.expire(now); late != null; late = queue.expire(now)) {
            String cause =
                    late.lastFailure == null ? "it was never sent" : BenchmarkException.describe(late.lastFailure);
            settle(late, new TimeoutException("A batch was not acknowledged within delivery.timeout.ms: " + cause));
            requeue(queue);
        }
    }

    private void answered(PartitionQueue queue, PendingBatch pending, @Nullable KafkaException failure) {
        if (failure instanceof InvalidMetadataException) {
            network.findLeaders();
        }
        synchronized (this) {
            if (queue.answered(pending, failure, System.nanoTime())) {
                settle(pending, failure);
            } else {
                retried.run();
                waiting.add(queue);
            }
        }
    }

    private void requeue(PartitionQueue queue) {
        waiting.remove(queue);
        if (queue.hasUnsent()) {
            waiting.add(queue);
        }
        notifyAll();
    }

    private void settle(PendingBatch pending, @Nullable Throwable failure) {
        boolean wasFull = bytes + rules.batchBytes() > rules.bufferBytes();
        bytes -= pending.size;
        pending.settle(failure);
        if (wasFull) {
            notifyAll();
        }
    }

    /** Fails the batches that wait to be sent, and those in flight too if asked. */
    synchronized void fail(RuntimeException cause, boolean all) {
        for (PartitionQueue queue : queues) {
            queue.clear(all).forEach(pending -> settle(pending, cause));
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
        final Map<Integer, PendingBatch> unsettled = new HashMap<>();
        final Map<Integer, EncodedBatch> batches = new HashMap<>();
        private long size;

        boolean takes(int partition, PendingBatch pending) {
            if (size > 0 && size + pending.size > rules.requestBytes()) {
                return false;
            }
            size += pending.size;
            unsettled.put(partition, pending);
            batches.put(partition, pending.batch);
            return true;
        }
    }
}
