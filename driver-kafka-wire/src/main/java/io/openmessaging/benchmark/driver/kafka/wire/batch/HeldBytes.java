package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.spi.BatchProducer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** What all of a worker's producers hold, since thousands that each keep within their own limit would fill any host. */
final class HeldBytes {
    private final long limit;
    private final AtomicLong bytes = new AtomicLong();
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

    HeldBytes(long limit) {
        this.limit = limit;
    }

    /** As {@link BatchProducer#lacksRoom}. */
    boolean lacksRoom(Runnable onRoom) {
        if (bytes.get() <= limit) {
            return false;
        }
        waiting.add(onRoom);
        add(0);
        return true;
    }

    /** Those that wait are told only once much is free, since all are told. */
    void add(long change) {
        if (bytes.addAndGet(change) <= limit - limit / 8) {
            for (Runnable next = waiting.poll(); next != null; next = waiting.poll()) {
                next.run();
            }
        }
    }
}
