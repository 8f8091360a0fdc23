package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.util.List;

/** As {@link KeyWatchingProducer}, for a producer that takes batches. */
final class KeyWatchingBatchProducer extends KeyWatchingProducer implements BatchProducer {
    private final BatchProducer producer;
    private final RunTime time;
    private volatile List<String> keys = List.of();

    KeyWatchingBatchProducer(BatchProducer producer, String topic, int id, LastValues lastValues, RunTime time) {
        super(producer, topic, id, lastValues, time);
        this.producer = producer;
        this.time = time;
    }

    @Override
    public Batching prepare(Content content) {
        keys = content.keys();
        return producer.prepare(content);
    }

    @Override
    public boolean awaitRoom(int messages, long limitNanos) throws InterruptedException {
        return producer.awaitRoom(messages, limitNanos);
    }

    @Override
    public boolean takesVariedMessages() {
        return producer.takesVariedMessages();
    }

    @Override
    public boolean lacksRoom(int messages, Runnable onRoom) {
        return producer.lacksRoom(messages, onRoom);
    }

    @Override
    public void send(OutgoingBatch batch) {
        producer.send(keys.isEmpty() ? batch : new Watched(batch));
    }

    private final class Watched implements OutgoingBatch {
        private final OutgoingBatch batch;
        private final long firstSequence;
        private final long sentNanos = time.now();
        private final int[] keyOf;
        private int drawn;

        Watched(OutgoingBatch batch) {
            this.batch = batch;
            firstSequence = number(batch.size());
            keyOf = new int[batch.size()];
        }

        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public int nextKey() {
            keyOf[drawn] = batch.nextKey();
            return keyOf[drawn++];
        }

        @Override
        public void reassignKey(int message, int key) {
            keyOf[message] = key;
        }

        @Override
        public void stamp(int from, int count, ByteBuffer target, int[] positions) {
            batch.stamp(from, count, target, positions);
        }

        @Override
        public Message make(int message) {
            return batch.make(message);
        }

        @Override
        public long timestamp(int message) {
            return batch.timestamp(message);
        }

        @Override
        public void sentTo(int partition, int from, boolean acknowledged) {
            batch.sentTo(partition, from, acknowledged);
        }

        @Override
        public void acknowledged(int from, int count) {
            noteAll(from, count, time.now());
            batch.acknowledged(from, count);
        }

        @Override
        public void failed(int from, int count, Throwable cause) {
            noteAll(from, Math.min(count, drawn - from), LastValues.Write.NEVER);
            batch.failed(from, count, cause);
        }

        /** Any of them may be meant. An acknowledgement, earlier or later, outranks this note. */
        @Override
        public void failed(int count, Throwable cause) {
            noteAll(0, drawn, LastValues.Write.NEVER);
            batch.failed(count, cause);
        }

        private void noteAll(int from, int count, long acknowledgedNanos) {
            for (int message = from; message < from + count; message++) {
                note(keys.get(keyOf[message]), firstSequence + message, sentNanos, acknowledgedNanos);
            }
        }
    }
}
