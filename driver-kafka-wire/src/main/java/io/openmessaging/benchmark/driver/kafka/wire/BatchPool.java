package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A producer's idle copies of the template. They come in powers of two, so a small batch never holds a large buffer. */
final class BatchPool {
    private static final int MAX_ROTATING = 64;

    private final BatchSource source;
    private final long rotatingBytes;
    private final long[] made = new long[Integer.SIZE];
    private final long maxIdleBytes;
    private final List<List<EncodedBatch>> idle = Stream.<List<EncodedBatch>>generate(ArrayList::new)
            .limit(Integer.SIZE)
            .toList();
    private long idleBytes;

    BatchPool(BatchSource source, long maxIdleBytes) {
        this.source = source;
        this.maxIdleBytes = maxIdleBytes;
        // Batches of some seven sizes can each take that much, and all must fit.
        rotatingBytes = Math.min(source.bytesPerProducer(), maxIdleBytes / 8);
    }

    /** Buffers keep their payloads, so several take turns, though the one used last would be likelier to be in a cache. */
    synchronized EncodedBatch take(int records) {
        int rank = rank(records);
        int capacity = (int) Math.min(source.template().capacity(), 1L << rank);
        List<EncodedBatch> alike = idle.get(rank);
        if (alike.isEmpty() || made[rank] < rotating(capacity)) {
            made[rank]++;
            return source.newBatch(capacity);
        }
        EncodedBatch batch = alike.remove(alike.size() - 1);
        idleBytes -= batch.bytes().capacity();
        return batch;
    }

    /** Room is made at the cost of other sizes, since what a stall left behind may never be wanted again. */
    synchronized void release(EncodedBatch batch) {
        int own = rank(batch.capacity());
        for (int rank = idle.size() - 1; rank >= 0 && idleBytes >= maxIdleBytes; rank--) {
            while (rank != own && idleBytes >= maxIdleBytes && !idle.get(rank).isEmpty()) {
                idleBytes -= idle.get(rank).remove(0).bytes().capacity();
            }
        }
        if (idleBytes < maxIdleBytes) {
            idleBytes += batch.bytes().capacity();
            // Behind the others that take turns, but before what a stall left over.
            List<EncodedBatch> alike = idle.get(own);
            alike.add(Math.max(0, alike.size() + 1 - rotating(batch.capacity())), batch);
        }
    }

    private int rotating(int capacity) {
        return (int) Math.max(
                1, Math.min(MAX_ROTATING, rotatingBytes / source.template().bytes(capacity)));
    }

    private static int rank(int records) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(records - 1);
    }
}
