package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.network.BrokerConnection;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.ProduceCalls;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.InvalidMetadataException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A producer's unsettled batches. The lock is its connections'. */
final class SendQueue {
    /** As a partition: whichever is least behind. */
    static final int ANY = -1;

    /** A partition queues this much in full batches, so that the sender need not wake for every request. */
    private static final int QUEUED_BYTES = 256 << 10;

    private static final int MOST_QUEUED = 16;
    private static final long EXPIRY_STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final ClientConnections network;
    private final ProduceCalls calls;
    private final ProducerRules rules;
    private final ProduceCalls.Identity identity;
    private final Runnable retried;

    /** The sender's own thread writes batches up to this size, which spares the loop a waking. */
    private final int ownWriteBytes;

    private final int depth;

    /** By partition, from its first batch on. */
    private final @Nullable PartitionQueue[] queues;

    /** The queues with a batch to send, longest waiting first. */
    private final Deque<PartitionQueue> waiting = new ArrayDeque<>(2);

    private final AtomicLong written = new AtomicLong();
    private long bytes;
    private long lastQueuedNanos = System.nanoTime();
    private int turn;
    private @Nullable RuntimeException refusal;
    private @Nullable Waiter waiter;

    /**
     * What a sender has to place. Part of a batch waits until its brokers have nothing queued, and grows meanwhile.
     *
     * @param keyed it may lead to every partition
     */
    record Need(boolean keyed, boolean full) {}

    private record Waiter(Need need, Runnable onRoom) {}

    SendQueue(
            ClientConnections network,
            ProduceCalls.Identity identity,
            ProducerRules rules,
            int ownWriteBytes,
            WireProbe probe) {
        this.network = network;
        this.identity = identity;
        this.rules = rules;
        this.ownWriteBytes = ownWriteBytes;
        calls = new ProduceCalls(network, rules.acks(), probe.producersHeld);
        retried = () -> probe.events.count(WireProbe.RETRIES, 1);
        queues = new PartitionQueue[network.topic().partitions()];
        // A broker that stalls must leave most of the memory to the others.
        long queued = Math.min(QUEUED_BYTES, rules.bufferBytes() / 4 / queues.length);
        depth = (int) Math.max(1, Math.min(MOST_QUEUED, queued / Math.max(1, rules.batchBytes())));
        turn = ThreadLocalRandom.current().nextInt(queues.length);
    }

    /** As {@link BatchProducer#lacksRoom}. */
    boolean lacksRoom(Need need, Runnable onRoom) {
        synchronized (network) {
            if (hasRoom(need, depth)) {
                return false;
            }
            waiter = new Waiter(need, onRoom);
            return true;
        }
    }

    private boolean hasRoom(Need need, int limit) {
        if (refusal != null || bytes == 0) {
            return true;
        }
        if (bytes + rules.batchBytes() > rules.bufferBytes()) {
            return false;
        }
        if (!need.keyed()) {
            return freePartition(need, limit) != ANY;
        }
        return need.full() ? waiting.stream().allMatch(queue -> queue.unsent() < limit) : waiting.isEmpty();
    }

    /** The next partition in turn that has room, if any has. */
    private int freePartition(Need need, int limit) {
        if (waiting.isEmpty()) {
            return turn;
        }
        Set<Integer> behind = need.full()
                ? Set.of()
                : waiting.stream().map(queue -> leaderId(queue.partition)).collect(Collectors.toSet());
        for (int i = 0; i < queues.length; i++) {
            int partition = (turn + i) % queues.length;
            PartitionQueue queue = queues[partition];
            if (need.full() ? queue == null || queue.unsent() < limit : !behind.contains(leaderId(partition))) {
                return partition;
            }
        }
        return ANY;
    }

    private int leaderId(int partition) {
        Node leader = network.topic().leader(partition);
        return leader == null ? -1 : leader.id();
    }

    /** Queues the batches, and sees to it that they leave as soon as they can. Never waits for a broker. */
    void send(List<PendingBatch> batches, Need need) {
        synchronized (network) {
            boolean couldLeave = false;
            for (PendingBatch pending : batches) {
                couldLeave |= add(pending, need);
            }
            if (couldLeave && bytes <= ownWriteBytes) {
                dispatch();
            } else if (couldLeave) {
                network.wakeUp();
            }
        }
    }

    /** Never blocks. Returns false if the batch has to wait for something that will make the producer work anyway. */
    boolean add(PendingBatch pending, Need need) {
        if (refusal != null) {
            pending.settle(refusal);
            return false;
        }
        if (pending.partition == ANY) {
            int free = freePartition(need, depth);
            pending.partition = free == ANY ? turn : free;
            turn = (pending.partition + 1) % queues.length;
        }
        PartitionQueue queue = queues[pending.partition];
        if (queue == null) {
            queue = new PartitionQueue(pending.partition, rules, identity);
            queues[pending.partition] = queue;
        }
        queue.add(pending);
        enlist(queue);
        bytes += pending.size;
        lastQueuedNanos = pending.queuedNanos;
        written.addAndGet(pending.size);
        Node leader = network.topic().leader(pending.partition);
        return leader == null || !network.isBusy(leader);
    }

    private void enlist(PartitionQueue queue) {
        if (!queue.listed && queue.unsent() > 0) {
            queue.listed = true;
            waiting.add(queue);
        }
    }

    /** Sends requests until no broker takes another. */
    void dispatch() {
        for (List<Request> requests = gather(); !requests.isEmpty(); requests = gather()) {
            for (Request request : requests) {
                calls.produce(request.broker, request.entries);
            }
        }
        announceRoom();
    }

    private void announceRoom() {
        Waiter woken = waiter;
        if (woken != null && hasRoom(woken.need(), Math.max(1, depth / 4))) {
            waiter = null;
            woken.onRoom().run();
        }
    }

    private List<Request> gather() {
        if (waiting.isEmpty()) {
            return List.of();
        }
        List<Request> requests = new ArrayList<>();
        List<PartitionQueue> served = new ArrayList<>();
        long now = System.nanoTime();
        for (int left = waiting.size(); left > 0; left--) {
            PartitionQueue queue = waiting.remove();
            queue.listed = false;
            expire(queue, now);
            if (offer(queue, requests, now)) {
                served.add(queue);
            } else {
                enlist(queue);
            }
        }
        served.forEach(this::enlist);
        if (!waiting.isEmpty()) {
            network.workAt(now + EXPIRY_STEP_NANOS);
        }
        return requests;
    }

    /** Returns whether one of the requests took the queue's next batch. */
    private boolean offer(PartitionQueue queue, List<Request> requests, long now) {
        Node leader = network.topic().leader(queue.partition);
        if (leader == null) {
            network.findLeaders();
            return false;
        }
        PendingBatch pending = queue.next(leader.id(), now);
        if (pending == null) {
            if (queue.backoffNanos(now) > 0) {
                network.workAt(now + queue.backoffNanos(now));
            }
            return false;
        }
        Request request = requestTo(leader, requests, now);
        if (request == null || (request.size > 0 && request.size + pending.size > rules.requestBytes())) {
            return false;
        }
        queue.sent(pending, leader.id());
        request.size += pending.size;
        request.entries.add(new Sent(queue, pending));
        return true;
    }

    private @Nullable Request requestTo(Node leader, List<Request> requests, long now) {
        for (Request request : requests) {
            if (request.broker.brokerId() == leader.id()) {
                return request;
            }
        }
        BrokerConnection broker = network.ready(leader, now);
        if (broker == null) {
            return null;
        }
        requests.add(new Request(broker));
        return requests.get(requests.size() - 1);
    }

    private void expire(PartitionQueue queue, long now) {
        for (PendingBatch late = queue.expire(now); late != null; late = queue.expire(now)) {
            String cause =
                    late.lastFailure == null ? "it was never sent" : BenchmarkException.describe(late.lastFailure);
            settle(late, new TimeoutException("A batch was not acknowledged within delivery.timeout.ms: " + cause));
        }
    }

    private void settle(PendingBatch pending, @Nullable Throwable failure) {
        bytes -= pending.size;
        pending.settle(failure);
    }

    /** Fails the batches that wait to be sent, and those in flight too if asked. */
    void fail(RuntimeException cause, boolean all) {
        waiting.forEach(queue -> queue.listed = false);
        waiting.clear();
        for (PartitionQueue queue : queues) {
            if (queue != null) {
                queue.clear(all).forEach(pending -> settle(pending, cause));
            }
        }
        announceRoom();
    }

    /** From now on, what is added fails with the first such cause. */
    void refuse(RuntimeException cause) {
        refusal = Objects.requireNonNullElse(refusal, cause);
        announceRoom();
    }

    long lastQueuedNanos() {
        return lastQueuedNanos;
    }

    boolean isEmpty() {
        return bytes == 0;
    }

    /** The bytes of all batches that were queued. Needs no lock. */
    long writtenBytes() {
        return written.get();
    }

    /** At most one batch for each partition, within {@code max.request.size}. */
    private static final class Request {
        final BrokerConnection broker;
        final List<ProduceCalls.Entry> entries = new ArrayList<>();
        long size;

        Request(BrokerConnection broker) {
            this.broker = broker;
        }
    }

    private final class Sent implements ProduceCalls.Entry {
        private final PartitionQueue queue;
        private final PendingBatch pending;

        Sent(PartitionQueue queue, PendingBatch pending) {
            this.queue = queue;
            this.pending = pending;
        }

        @Override
        public int partition() {
            return queue.partition;
        }

        @Override
        public EncodedBatch batch() {
            return pending.batch;
        }

        @Override
        public void answered(@Nullable KafkaException failure) {
            if (failure instanceof InvalidMetadataException) {
                network.findLeaders();
            }
            if (queue.answered(pending, failure, System.nanoTime())) {
                settle(pending, failure);
            } else {
                retried.run();
                enlist(queue);
            }
        }
    }
}
