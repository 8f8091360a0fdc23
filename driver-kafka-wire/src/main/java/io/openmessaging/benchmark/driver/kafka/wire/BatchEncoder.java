package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.batch.BatchSource;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deals one producer's messages to partitions, and queues their batches, on the sender's thread. */
final class BatchEncoder {
    private final BatchSource source;
    private final SendQueue sendQueue;
    private final WireProbe probe;
    private final int partitions;
    private final int maxMessages;
    private final int[] partitionOfKey;
    private int turn;

    BatchEncoder(BatchSource source, SendQueue sendQueue, ProducerRules rules, int partitions, WireProbe probe) {
        this.source = source;
        this.sendQueue = sendQueue;
        this.partitions = partitions;
        this.probe = probe;
        partitionOfKey = source.partitionsOfKeys(partitions);
        int capacity = source.capacity();
        // Keys spread unevenly, so the batches are filled to three quarters on average, and few overflow.
        long batches = Math.min(partitions, rules.bufferBytes() / 2 / Math.max(1, rules.batchBytes()));
        maxMessages = keyed()
                ? (int) Math.min(Integer.MAX_VALUE / 2, Math.max(capacity, capacity * batches * 3 / 4))
                : capacity;
    }

    int maxMessages() {
        return maxMessages;
    }

    /** As {@link BatchProducer#lacksRoom}. */
    boolean lacksRoom(int messages, Runnable onRoom) {
        return sendQueue.lacksRoom(need(messages), onRoom) || source.lacksRoom(onRoom);
    }

    private SendQueue.Need need(int messages) {
        return new SendQueue.Need(keyed(), messages >= maxMessages);
    }

    /** All are made before any is queued, so that one request can carry them. */
    void encode(OutgoingBatch messages) {
        List<PendingBatch> made = new ArrayList<>();
        if (keyed()) {
            makeByKey(messages, made);
        } else {
            make(messages, 0, messages.size(), null, made);
        }
        sendQueue.send(made, need(messages.size()));
    }

    /**
     * Sorts the keys by partition, so that each partition gets consecutive messages. The first gets the oldest,
     * so the partitions take turns at being first.
     */
    private void makeByKey(OutgoingBatch messages, List<PendingBatch> made) {
        turn = (turn + 1) % partitions;
        int[] drawn = new int[messages.size()];
        int[] ends = new int[partitions];
        for (int i = 0; i < drawn.length; i++) {
            drawn[i] = messages.nextKey();
            ends[partitionOfKey[drawn[i]]]++;
        }
        for (int place = 0, start = 0; place < partitions; place++) {
            int partition = (turn + place) % partitions;
            int count = ends[partition];
            ends[partition] = start;
            start += count;
        }
        int[] sorted = new int[drawn.length];
        for (int key : drawn) {
            int message = ends[partitionOfKey[key]]++;
            sorted[message] = key;
            messages.reassignKey(message, key);
        }
        for (int from = 0; from < sorted.length; ) {
            int count = Math.min(source.capacity(), ends[partitionOfKey[sorted[from]]] - from);
            make(messages, from, count, sorted, made);
            from += count;
        }
    }

    private void make(OutgoingBatch messages, int first, int size, int @Nullable [] keys, List<PendingBatch> made) {
        source.make(messages, first, size, keys, (from, batch, plainBytes, release) -> {
            int count = batch.count();
            probe.made(batch.size(), plainBytes);
            int wanted = keys == null ? SendQueue.ANY : partitionOfKey[keys[from]];
            made.add(new PendingBatch(batch, wanted, System.nanoTime(), (partition, failure) -> {
                release.run();
                if (partition != SendQueue.ANY) {
                    messages.sentTo(partition, from, failure == null);
                }
                if (failure == null) {
                    messages.acknowledged(from, count);
                } else {
                    messages.failed(from, count, failure);
                }
            }));
        });
    }

    private boolean keyed() {
        return partitionOfKey.length > 0;
    }
}
