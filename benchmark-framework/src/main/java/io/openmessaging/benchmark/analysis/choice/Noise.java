package io.openmessaging.benchmark.analysis.choice;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How much a figure varies between runs of one point, pooled over points, so that one with a single run can be judged.
 *
 * @param inLogs it is taken to vary by a share of its value, unless a value is zero or less
 */
record Noise(double deviation, int freedom, boolean inLogs) {
    private static final double QUANTILE = 0.975;

    static Noise of(List<double[]> points) {
        boolean inLogs = points.stream().flatMapToDouble(Arrays::stream).allMatch(value -> value > 0);
        double squares = 0;
        int freedom = 0;
        for (double[] values : points) {
            if (values.length > 1) {
                squares += StatUtils.variance(scaled(values, inLogs)) * (values.length - 1);
                freedom += values.length - 1;
            }
        }
        return new Noise(Math.sqrt(squares / Math.max(1, freedom)), freedom, inLogs);
    }

    /** Geometric, as every mean over runs is, unless a value is zero or less. */
    static Optional<Double> mean(double[] values) {
        return values.length == 0
                ? Optional.empty()
                : Optional.of(
                        values.length > 1 && StatUtils.min(values) > 0
                                ? StatUtils.geometricMean(values)
                                : StatUtils.mean(values));
    }

    boolean isKnown() {
        return freedom > 0;
    }

    /** Whether the means differ by more than their 95% interval. */
    boolean separates(double[] first, double[] second) {
        double gap = StatUtils.mean(scaled(first, inLogs)) - StatUtils.mean(scaled(second, inLogs));
        return exceeds(gap, 1.0 / first.length + 1.0 / second.length);
    }

    /** The same for a mean of so many runs and a bound, both above zero. */
    boolean separates(double mean, int runs, double bound) {
        return exceeds(inLogs ? Math.log(mean / bound) : mean - bound, 1.0 / runs);
    }

    private boolean exceeds(double gap, double variances) {
        return isKnown()
                && Math.abs(gap)
                        > new TDistribution(null, freedom).inverseCumulativeProbability(QUANTILE)
                                * deviation
                                * Math.sqrt(variances);
    }

    private static double[] scaled(double[] values, boolean inLogs) {
        return inLogs ? Arrays.stream(values).map(Math::log).toArray() : values;
    }
}
