package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntFunction;
import org.apache.kafka.common.memory.MemoryPool;

/** One thread's buffers for responses, used again and again: no zeroing, no second copy and no garbage. */
final class ReceiveBuffers implements MemoryPool {
    private static final int SMALLEST = 4096;
    private static final int MOST_IDLE = 8;

    private final IntFunction<ByteBuffer> allocator;
    private final Deque<ByteBuffer> free = new ArrayDeque<>();

    ReceiveBuffers(IntFunction<ByteBuffer> allocator) {
        this.allocator = allocator;
    }

    /** The buffer that was used last, and so is in a cache. One that is outgrown is dropped. */
    ByteBuffer atLeast(int size) {
        ByteBuffer buffer = free.poll();
        if (buffer == null || buffer.capacity() < size) {
            buffer = allocator.apply(Math.max(SMALLEST, Math.max(size, size + size / 2)));
        }
        return buffer.clear();
    }

    @Override
    public ByteBuffer tryAllocate(int size) {
        return atLeast(size).limit(size);
    }

    @Override
    public void release(ByteBuffer buffer) {
        if (buffer.capacity() >= SMALLEST && free.size() < MOST_IDLE) {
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
