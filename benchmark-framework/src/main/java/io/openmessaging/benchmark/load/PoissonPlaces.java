package io.openmessaging.benchmark.load;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Where each message of a Poisson process falls, in mean gaps from the start. Any sender can look up any message, and
 * all find the same place. Each block of messages is a Poisson process given its count, so that it takes exactly its
 * mean time and the rate cannot drift. Thread-safe.
 */
final class PoissonPlaces {
    /** Far more than a queue remembers, up to a utilisation of about 97%. */
    static final int BLOCK = 4096;

    private final long seed;

    /** A sender looks at a few places at once. Blocks are immutable, so a race costs only one that is made twice. */
    private final @Nullable Block[] recent = new Block[8];

    private int oldest;

    PoissonPlaces(long seed) {
        this.seed = seed;
    }

    double of(long message) {
        long index = message / BLOCK;
        return (double) (index * BLOCK) + block(index).places[(int) (message % BLOCK)];
    }

    /** How many messages fall before a place. */
    long before(double place) {
        long index = (long) (place / BLOCK);
        int found = Arrays.binarySearch(block(index).places, place - (double) (index * BLOCK));
        return index * BLOCK + (found >= 0 ? found : -found - 1);
    }

    private Block block(long index) {
        for (Block block : recent) {
            if (block != null && block.index == index) {
                return block;
            }
        }
        Block made = new Block(seed, index);
        recent[Math.floorMod(oldest++, recent.length)] = made;
        return made;
    }

    private static final class Block {
        final long index;
        final double[] places = new double[BLOCK];

        /** Sums of exponential gaps, scaled to fit, are distributed as sorted uniform points are. */
        Block(long seed, long index) {
            this.index = index;
            SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + index).split();
            double sum = 0;
            for (int i = 0; i < BLOCK; i++) {
                sum += random.nextExponential();
                places[i] = sum;
            }
            double scale = BLOCK / (sum + random.nextExponential());
            Arrays.setAll(places, i -> places[i] * scale);
        }
    }
}
