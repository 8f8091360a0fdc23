package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.kafka.common.memory.MemoryPool;

/** Buffers outside the heap for responses, used again and again: no zeroing, no second copy and no garbage. */
final class ReceiveBuffers implements MemoryPool {
    private static final int SMALLEST = 4096;

    private final Deque<ByteBuffer> free = new ArrayDeque<>();

    /** Outgrown buffers are dropped, so there are never more than connections. */
    @Override
    public ByteBuffer tryAllocate(int size) {
        ByteBuffer buffer = free.poll();
        if (buffer == null || buffer.capacity() < size) {
            buffer = ByteBuffer.allocateDirect(Math.max(SMALLEST, Math.max(size, size + size / 2)));
        }
        return buffer.clear().limit(size);
    }

    @Override
    public void release(ByteBuffer buffer) {
        if (buffer.isDirect()) {
            free.push(buffer);
        }
    }

    @Override
    public long size() {
        return Long.MAX_VALUE;
    }

    @Override
    public long availableMemory() {
        return Long.MAX_VALUE;
    }

    @Override
    public boolean isOutOfMemory() {
        return false;
    }
}
