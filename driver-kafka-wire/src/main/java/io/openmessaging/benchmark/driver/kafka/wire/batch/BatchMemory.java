package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import java.nio.ByteBuffer;

/**
 * Where the buffers are that batches are sent from. None is a mapped file: against a real broker, sending one with
 * {@code transferTo} cost more CPU than the socket's copy does.
 */
public enum BatchMemory {
    /** Java's ciphers and codecs work on arrays. */
    HEAP,
    /** A socket copies from it directly. */
    DIRECT;

    EncodedBatch allocate(int bytes) {
        return new EncodedBatch(this == HEAP ? ByteBuffer.allocate(bytes) : ByteBuffer.allocateDirect(bytes));
    }
}
