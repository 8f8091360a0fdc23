package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** An outlet whose producer takes whole batches. */
final class BatchProducerHandle {
    private final ProducerHandle outlet;
    private final BatchProducer producer;
    private final BatchProducer.Batching batching;
    private final Payloads payloads;
    private final Payloads.Source source;
    private final IntSupplier keys;
    private final SendRecorder recorder;
    private final RunTime time;

    BatchProducerHandle(
            ProducerHandle outlet,
            BatchProducer producer,
            BatchProducer.Batching batching,
            Payloads payloads,
            Payloads.Source source,
            IntSupplier keys,
            SendRecorder recorder,
            RunTime time) {
        this.outlet = outlet;
        this.producer = producer;
        this.batching = batching;
        this.payloads = payloads;
        this.source = source;
        this.keys = keys;
        this.recorder = recorder;
        this.time = time;
    }

    BatchProducer.Batching batching() {
        return batching;
    }

    boolean lacksRoom(int messages, Runnable onRoom) {
        return producer.lacksRoom(messages, onRoom);
    }

    /** False when the limit passed or the thread was interrupted. */
    boolean awaitRoom(int messages, long limitNanos) {
        try {
            return producer.awaitRoom(messages, limitNanos);
        } catch (InterruptedException e) {
            return false;
        }
    }

    /** Whatever the driver throws counts as the failure of every message. */
    void send(BatchTimes times, int count) {
        Batch batch = new Batch(outlet.window().take(count), count, times);
        try {
            producer.send(batch);
        } catch (RuntimeException | LinkageError e) {
            batch.failed(0, count, e);
        }
    }

    private final class Batch implements OutgoingBatch {
        private final long firstSequence;
        private final int size;
        private final BatchTimes times;
        /** Read once, since the wall clock is followed anew in every interval. */
        private final long epochNanosAtOrigin = time.epochNanosAtOrigin();
        /** Of a batch that is reported in parts, the messages whose outcome is known. */
        private final BitSet known = new BitSet(0);

        private int reported;

        /** Where messages are made whole: the bytes of each payload, and then those of its headers. */
        private int @Nullable [] madeBytes;

        Batch(long firstSequence, int size, BatchTimes times) {
            this.firstSequence = firstSequence;
            this.size = size;
            this.times = times;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int nextKey() {
            return keys.getAsInt();
        }

        @Override
        public void stamp(int from, int count, ByteBuffer target, int[] positions) {
            Stamp stamp = payloads.stamp();
            if (stamp == null) {
                return;
            }
            int id = outlet.id();
            boolean alike = times.alike();
            long dueMicros = Metrics.toMicros(times.dueNanos(from));
            for (int i = 0; i < count; i++) {
                long due = alike ? dueMicros : Metrics.toMicros(times.dueNanos(from + i));
                stamp.rename(target, positions[i], id, firstSequence + from + i, due);
            }
        }

        @Override
        public Message make(int message) {
            if (madeBytes == null) {
                madeBytes = new int[2 * size];
            }
            byte[] payload = source.next(outlet.id(), firstSequence + message, times.dueNanos(message), true);
            List<MessageHeader> headers = source.headers();
            madeBytes[2 * message] = payload.length;
            madeBytes[2 * message + 1] = source.headerBytes();
            return headers == null
                    ? new Message(payload, List.of())
                    : new Message(payload.length == 0 ? null : payload, headers);
        }

        @Override
        public long timestamp(int message) {
            return (epochNanosAtOrigin + times.sentNanos(times.dueNanos(message))) / 1_000_000;
        }

        @Override
        public void sentTo(int partition, int from, boolean acknowledged) {
            PartitionLog log = outlet.partitions;
            if (log != null) {
                log.finished(partition, acknowledged, times.dueNanos(from), time.now());
            }
        }

        @Override
        public void acknowledged(int from, int count) {
            long now = time.now();
            synchronized (recorder) {
                long bytes = madeBytes == null ? (long) count * payloads.largest() : carried(madeBytes, from, count);
                recorder.acknowledged(outlet, firstSequence, times, from, count, bytes, now);
            }
            finish(from, count, count);
        }

        /** Books the headers and tombstones, and returns the bytes of the payloads. */
        private long carried(int[] sizes, int from, int count) {
            long bytes = 0;
            for (int message = from; message < from + count; message++) {
                bytes += sizes[2 * message];
                if (payloads.needsHeaders()) {
                    recorder.carried(sizes[2 * message + 1], sizes[2 * message] == 0);
                }
            }
            return bytes;
        }

        @Override
        public void failed(int from, int count, Throwable cause) {
            recorder.failed(outlet.id(), firstSequence + from, count, cause);
            finish(from, count, count);
        }

        @Override
        public void failed(int count, Throwable cause) {
            recorder.countFailed(count, cause);
            finish(0, 0, count);
        }

        /** Of {@code count} messages, the driver named {@code named}, from {@code from} on. */
        private void finish(int from, int named, int count) {
            if (named < size) {
                identifyFailedAtTheEnd(from, named, count);
            }
            outlet.window().finish(count);
        }

        private synchronized void identifyFailedAtTheEnd(int from, int named, int count) {
            known.set(from, from + named);
            reported += count;
            if (reported == size) {
                for (int message = known.nextClearBit(0); message < size; message = known.nextClearBit(message + 1)) {
                    recorder.identifyFailed(outlet.id(), firstSequence + message, 1);
                }
            }
        }
    }
}
