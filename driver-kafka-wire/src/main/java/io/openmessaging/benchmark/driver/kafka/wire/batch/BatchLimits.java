package io.openmessaging.benchmark.driver.kafka.wire.batch;

/**
 * What bounds the batches of a worker's producers.
 *
 * @param batchBytes before compression
 * @param bufferBytes what one producer may hold
 */
public record BatchLimits(int batchBytes, long lingerMillis, long bufferBytes, int producers) {
    /** What all may hold together. The JVM allows as much outside the heap as in it, and buffers are larger than batches. */
    long heldBytes() {
        long share = Runtime.getRuntime().maxMemory() / 8;
        return Math.min(Math.min(bufferBytes, Long.MAX_VALUE / producers) * producers, Math.max(share, bufferBytes));
    }

    /** A codec makes random bytes a little longer, and the batch must still fit the topic's limit. */
    BatchLimits beforeCompression() {
        return new BatchLimits(batchBytes - batchBytes / 128, lingerMillis, bufferBytes, producers);
    }
}
