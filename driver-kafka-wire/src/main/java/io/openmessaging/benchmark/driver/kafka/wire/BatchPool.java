package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/** A producer's idle copies of the template. They come in powers of two, so a small batch never holds a large buffer. */
final class BatchPool {
    private final BatchTemplate template;
    private final long maxIdleBytes;
    private final List<ArrayDeque<EncodedBatch>> idle =
            Stream.generate(ArrayDeque<EncodedBatch>::new).limit(Integer.SIZE).toList();
    private long idleBytes;

    BatchPool(BatchTemplate template, long maxIdleBytes) {
        this.template = template;
        this.maxIdleBytes = maxIdleBytes;
    }

    /** The one used last, which is the likeliest to be in a cache. */
    synchronized EncodedBatch take(int records) {
        int rank = rank(records);
        EncodedBatch batch = idle.get(rank).poll();
        if (batch == null) {
            return template.copy((int) Math.min(template.capacity(), 1L << rank));
        }
        idleBytes -= batch.bytes().capacity();
        return batch;
    }

    /** Room is made at the cost of other sizes, since what a stall left behind may never be wanted again. */
    synchronized void release(EncodedBatch batch) {
        int own = rank(batch.capacity());
        for (int rank = idle.size() - 1; rank >= 0 && idleBytes >= maxIdleBytes; rank--) {
            while (rank != own && idleBytes >= maxIdleBytes && !idle.get(rank).isEmpty()) {
                idleBytes -= idle.get(rank).removeLast().bytes().capacity();
            }
        }
        if (idleBytes < maxIdleBytes) {
            idleBytes += batch.bytes().capacity();
            idle.get(own).push(batch);
        }
    }

    private static int rank(int records) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(records - 1);
    }
}
