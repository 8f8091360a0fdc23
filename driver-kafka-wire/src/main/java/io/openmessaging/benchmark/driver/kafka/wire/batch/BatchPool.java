package io.openmessaging.benchmark.driver.kafka.wire.batch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Idle buffers, in powers of two, so that a small batch never holds a large one. Thread-safe. */
final class BatchPool<T> {
    private final Sizes<T> sizes;
    private final long spareBytes;
    private final List<Shelf> shelves = new ArrayList<>();

    /** What is pooled. A size is in whatever unit it is asked for. */
    interface Sizes<T> {
        T make(int size);

        int bytes(int size);

        /** How many of this size take turns, though the one used last would be likelier to be in a cache. */
        default int rotating(int size) {
            return 0;
        }
    }

    /** Each size keeps up to {@code spareBytes} of what a stall left behind. */
    BatchPool(Sizes<T> sizes, int largest, long spareBytes) {
        this.sizes = sizes;
        this.spareBytes = spareBytes;
        for (int rank = 0; rank <= rank(largest); rank++) {
            shelves.add(new Shelf((int) Math.min(largest, 1L << rank)));
        }
    }

    /** Where the buffers for this size are taken and given back. One that is larger than all has a shelf of its own. */
    Shelf shelf(int size) {
        Shelf shelf = shelves.get(Math.min(rank(size), shelves.size() - 1));
        return size <= shelf.size ? shelf : new Shelf(size);
    }

    private static int rank(int size) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
    }

    /** Buffers of one size. */
    final class Shelf {
        private final int size;
        private final int rotating;
        private final Deque<T> turns = new ArrayDeque<>();
        private final Deque<T> spare = new ArrayDeque<>();
        private int made;

        private Shelf(int size) {
            this.size = size;
            rotating = sizes.rotating(size);
        }

        T take() {
            T idle = takeIdle();
            return idle == null ? sizes.make(size) : idle;
        }

        private synchronized @Nullable T takeIdle() {
            if (made < rotating) {
                made++;
                return null;
            }
            return turns.isEmpty() ? spare.poll() : turns.remove();
        }

        synchronized void release(T buffer) {
            if (turns.size() < rotating) {
                turns.add(buffer);
            } else if ((long) spare.size() * sizes.bytes(size) < spareBytes) {
                spare.push(buffer);
            }
        }
    }
}
