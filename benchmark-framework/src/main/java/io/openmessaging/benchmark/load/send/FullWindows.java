package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.RunTime;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;

/** The producers that stand aside until their windows have room, while their sender goes on with the others. */
final class FullWindows {
    private final Queue<Integer> freed = new ConcurrentLinkedQueue<>();
    private final Thread sender = Thread.currentThread();
    private final RunTime time;
    private final IntConsumer readmit;
    private int count;

    /** Made and used on the sender's thread. */
    FullWindows(RunTime time, IntConsumer readmit) {
        this.time = time;
        this.readmit = readmit;
    }

    void add(int slot, InFlightWindow window) {
        count++;
        window.whenRoom(onRoom(slot));
    }

    /** Adds the slot if its producer cannot take a batch of this size yet. */
    boolean addIfFull(int slot, BatchProducerHandle producer, int messages) {
        boolean full = producer.lacksRoom(messages, onRoom(slot));
        count += full ? 1 : 0;
        return full;
    }

    private Runnable onRoom(int slot) {
        return () -> {
            freed.add(slot);
            time.wake(sender);
        };
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean anyFreed() {
        return count > 0 && !freed.isEmpty();
    }

    void readmitFreed() {
        for (; anyFreed(); count--) {
            readmit.accept(freed.remove());
        }
    }
}
