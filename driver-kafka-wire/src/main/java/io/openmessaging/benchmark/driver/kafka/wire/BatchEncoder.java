package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.KeyPartitions;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.util.Arrays;

/** Turns the engine's batches into Kafka's, on the sender's thread. */
final class BatchEncoder {
    private final BatchSource source;
    private final SendQueue sendQueue;
    private final BatchPool pool;
    private final int capacity;
    private final int maxMessages;
    private final int[] partitionOfKey;
    /** By {@link #placeOf place}: where its keys end in {@link #sorted}. */
    private final int[] ends;

    private int[] drawn = new int[0];
    private int[] sorted = new int[0];
    private int turn;

    BatchEncoder(BatchSource source, SendQueue sendQueue, ProducerRules rules, int partitions) {
        this.source = source;
        this.sendQueue = sendQueue;
        pool = new BatchPool(source, rules.bufferBytes());
        capacity = source.template().capacity();
        partitionOfKey = source.keys().stream()
                .mapToInt(key -> KeyPartitions.of(key, partitions))
                .toArray();
        ends = new int[keyed() ? partitions : 0];
        // Keys spread unevenly, so the batches are filled to three quarters on average, and few overflow.
        long batches =
                Math.min(partitions, rules.bufferBytes() / 2 / source.template().bytes(capacity));
        maxMessages = keyed()
                ? (int) Math.min(Integer.MAX_VALUE / 2, Math.max(capacity, capacity * batches * 3 / 4))
                : capacity;
    }

    int maxMessages() {
        return maxMessages;
    }

    SendQueue.Need need(int messages) {
        if (keyed()) {
            return SendQueue.Need.EVERY_PARTITION;
        }
        return messages < capacity ? SendQueue.Need.PART_OF_A_BATCH : SendQueue.Need.A_FULL_BATCH;
    }

    void encode(OutgoingBatch messages) {
        if (!keyed()) {
            queue(messages, 0, messages.size(), SendQueue.ANY);
            return;
        }
        drawKeys(messages);
        int from = 0;
        for (int place = 0; place < ends.length; place++) {
            while (from < ends[place]) {
                int count = Math.min(capacity, ends[place] - from);
                queue(messages, from, count, partitionOfKey[sorted[from]]);
                from += count;
            }
        }
    }

    /**
     * Sorts the keys by partition, so that each partition gets consecutive messages. The first gets the oldest,
     * so the partitions take turns at being first.
     */
    private void drawKeys(OutgoingBatch messages) {
        int size = messages.size();
        if (drawn.length < size) {
            drawn = new int[Math.min(maxMessages, 2 * size)];
            sorted = new int[drawn.length];
        }
        Arrays.fill(ends, 0);
        turn = (turn + 1) % ends.length;
        for (int i = 0; i < size; i++) {
            drawn[i] = messages.nextKey();
            ends[placeOf(drawn[i])]++;
        }
        int start = 0;
        for (int place = 0; place < ends.length; place++) {
            int count = ends[place];
            ends[place] = start;
            start += count;
        }
        for (int i = 0; i < size; i++) {
            sorted[ends[placeOf(drawn[i])]++] = drawn[i];
        }
    }

    private int placeOf(int key) {
        return (partitionOfKey[key] + turn) % ends.length;
    }

    private void queue(OutgoingBatch messages, int from, int count, int partition) {
        EncodedBatch batch = pool.take(count);
        batch.fill(count, record -> messages.timestamp(from + record));
        messages.stamp(from, count, batch.bytes(), batch.valuePositions());
        if (keyed()) {
            for (int record = 0; record < count; record++) {
                batch.putKey(record, source.keys().get(sorted[from + record]));
                messages.reassignKey(from + record, sorted[from + record]);
            }
        }
        PendingBatch pending = new PendingBatch(batch, System.nanoTime(), failure -> {
            pool.release(batch);
            if (failure == null) {
                messages.acknowledged(from, count);
            } else {
                messages.failed(from, count, failure);
            }
        });
        sendQueue.add(partition, pending, need(count));
    }

    private boolean keyed() {
        return partitionOfKey.length > 0;
    }
}
