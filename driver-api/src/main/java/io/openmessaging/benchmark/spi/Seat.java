package io.openmessaging.benchmark.spi;

/**
 * A consumer's place among those of its subscription, over all workers.
 *
 * @param index from 0, and below {@code count}
 */
public record Seat(int index, int count) {
    public Seat {
        if (index < 0 || index >= count) {
            throw new IllegalArgumentException("There is no seat " + index + " among " + count);
        }
    }

    /** Whether a partition is this consumer's, when they are dealt in turn. */
    public boolean takes(int partition) {
        return partition % count == index;
    }
}
