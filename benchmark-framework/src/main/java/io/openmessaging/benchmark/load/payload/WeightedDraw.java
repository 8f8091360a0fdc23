package io.openmessaging.benchmark.load.payload;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Picks indexes at random, in proportion to their weights. */
final class WeightedDraw {
    private final double[] cumulative;

    WeightedDraw(double[] weights) {
        cumulative = weights.clone();
        Arrays.parallelPrefix(cumulative, Double::sum);
    }

    int next(SplittableRandom random) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
        return found >= 0 ? found : -found - 1;
    }
}
