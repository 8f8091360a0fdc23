package io.openmessaging.benchmark.capture;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * The number of keys, and the exponent of Zipf's law, that explain how keys recurred in a sample.
 *
 * @param skew 0 for keys that are used evenly
 */
record KeyShape(long count, double skew) {
    static final long MAX_COUNT = 10_000_000;

    /** Fewer repeats than this say nothing of skew. */
    private static final int LEAST_REPEATS = 30;

    private static final int LEAST_TENTHS = 3;
    private static final int MOST_TENTHS = 30;

    /** Matches the distinct keys met, and the chance that two messages share one. */
    static KeyShape fit(long[] repeats) {
        double draws = (double) Arrays.stream(repeats).sum();
        double shared = Arrays.stream(repeats)
                        .mapToDouble(n -> (double) n * (double) (n - 1))
                        .sum()
                / (draws * (draws - 1));
        KeyShape best = withDistinct(0, draws, repeats.length);
        if (draws - repeats.length >= LEAST_REPEATS) {
            for (int tenths = LEAST_TENTHS; tenths <= MOST_TENTHS; tenths++) {
                KeyShape other = withDistinct(tenths / 10.0, draws, repeats.length);
                if (other.misses(shared) < best.misses(shared)) {
                    best = other;
                }
            }
        }
        return best;
    }

    private static KeyShape withDistinct(double skew, double draws, int distinct) {
        long low = distinct;
        long high = MAX_COUNT;
        while (low < high) {
            long middle = (low + high) / 2;
            if (new KeyShape(middle, skew).sum(share -> 1 - Math.pow(1 - share, draws)) < distinct - 0.5) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return new KeyShape(low, skew);
    }

    private double misses(double shared) {
        return Math.abs(Math.log(sum(share -> share * share) / shared));
    }

    /** Of a function of each key's share of the messages. */
    private double sum(DoubleUnaryOperator term) {
        double total = overRanks(weight -> weight);
        return overRanks(weight -> term.applyAsDouble(weight / total));
    }

    /** Neighbouring ranks weigh nearly the same, and are taken together. */
    private double overRanks(DoubleUnaryOperator term) {
        double sum = 0;
        for (long rank = 1, width; rank <= count; rank += width) {
            width = Math.min(1 + rank / 8, count - rank + 1);
            sum += (double) width * term.applyAsDouble(Math.pow((double) rank + (double) (width - 1) / 2, -skew));
        }
        return sum;
    }
}
