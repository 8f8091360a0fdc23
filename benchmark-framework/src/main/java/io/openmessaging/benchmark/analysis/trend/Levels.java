package io.openmessaging.benchmark.analysis.trend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Cuts a series into stretches of one level. The noise is what the series itself shows about its levels, so whatever
 * varies from one value to the next is allowed for.
 *
 * @param levels in order, and covering the series
 * @param deviation of one value about its level
 * @param freedom that of the deviation
 */
record Levels(List<Level> levels, double deviation, int freedom) {
    /** Fewer values show too little of the noise. */
    static final int LEAST_VALUES = 6;

    /** One value is an outlier, and never a level. */
    private static final int LEAST_LENGTH = 2;

    private static final int MOST_CHANGES = 8;
    private static final double OUTLIER_DEVIATIONS = 4;

    /** The median step between neighbours, in deviations of normal noise. */
    private static final double MEDIAN_STEP = 0.954;

    /**
     * One stretch.
     *
     * @param from the index of its first value
     * @param count its values, without outliers
     */
    record Level(int from, int count, double mean) {}

    /**
     * Needs {@link #LEAST_VALUES} values.
     *
     * @param leastDeviation how coarse the values are, since a series of equal ones shows no noise
     * @param risk the chance that a flat series is cut
     */
    static Levels of(double[] series, double leastDeviation, double risk) {
        int[] kept = withoutOutliers(series, leastDeviation);
        double[] values = Arrays.stream(kept).mapToDouble(i -> series[i]).toArray();
        int count = values.length;
        Cuts cuts = new Cuts(values, Math.min(MOST_CHANGES, count / (LEAST_LENGTH + 1) - 1));
        int changes = 0;
        for (int more = 1; more <= cuts.most; more++) {
            int added = more - changes;
            int freedom = count - more - 1;
            double noise = Math.max(cuts.error(more) / freedom, leastDeviation * leastDeviation);
            double gain = Math.max(0, cuts.error(changes) - cuts.error(more)) / noise;
            // An F test, whose risk is shared among all the places where the added cuts could lie.
            if (Beta.regularizedBeta(freedom / (freedom + gain), freedom / 2.0, added / 2.0) * Math.pow(count, added)
                    < risk) {
                changes = more;
            }
        }
        List<Level> levels = new ArrayList<>();
        for (int level = changes, end = count; level >= 0; end = cuts.start[level--][end]) {
            int start = cuts.start[level][end];
            levels.add(
                    0,
                    new Level(level == 0 ? 0 : kept[start], end - start, StatUtils.mean(values, start, end - start)));
        }
        int freedom = count - changes - 1;
        return new Levels(levels, Math.max(leastDeviation, Math.sqrt(cuts.error(changes) / freedom)), freedom);
    }

    /** The indexes of all values but those that lie far to one side of each of their neighbours. */
    private static int[] withoutOutliers(double[] series, double leastDeviation) {
        int last = series.length - 1;
        double[] steps = IntStream.range(0, last)
                .mapToDouble(i -> Math.abs(series[i + 1] - series[i]))
                .toArray();
        double far = OUTLIER_DEVIATIONS * Math.max(leastDeviation, StatUtils.percentile(steps, 50) / MEDIAN_STEP);
        return IntStream.rangeClosed(0, last)
                .filter(i -> {
                    double before = series[i] - series[i == 0 ? 1 : i - 1];
                    double after = series[i] - series[i == last ? last - 1 : i + 1];
                    return Math.min(before, after) <= far && Math.max(before, after) >= -far;
                })
                .toArray();
    }

    Level latest() {
        return levels.get(levels.size() - 1);
    }

    /** How far from the latest level a single value lies, on one side, only with this chance. */
    double surprise(double chance) {
        return new TDistribution(null, freedom).inverseCumulativeProbability(1 - chance)
                * deviation
                * Math.sqrt(1 + 1.0 / latest().count);
    }

    /** For each number of cuts, those that leave the least squared error. */
    private static final class Cuts {
        final int most;

        /** With so many cuts in the values before an index, where the last level starts. */
        final int[][] start;

        private final double[][] error;

        Cuts(double[] values, int most) {
            this.most = Math.max(0, most);
            start = new int[this.most + 1][values.length + 1];
            error = new double[this.most + 1][values.length + 1];
            Arrays.stream(error).forEach(row -> Arrays.fill(row, Double.POSITIVE_INFINITY));
            for (int end = LEAST_LENGTH; end <= values.length; end++) {
                double mean = 0;
                double own = 0;
                for (int from = end - 1; from >= 0; from--) {
                    double off = values[from] - mean;
                    mean += off / (end - from);
                    own += off * (values[from] - mean);
                    for (int cuts = 1; cuts <= this.most && end - from >= LEAST_LENGTH; cuts++) {
                        if (error[cuts - 1][from] + own < error[cuts][end]) {
                            error[cuts][end] = error[cuts - 1][from] + own;
                            start[cuts][end] = from;
                        }
                    }
                }
                error[0][end] = own;
            }
        }

        double error(int cuts) {
            return error[cuts][error[cuts].length - 1];
        }
    }
}
