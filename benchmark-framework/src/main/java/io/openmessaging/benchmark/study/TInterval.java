package io.openmessaging.benchmark.study;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A mean, or a difference of means, with half the width of its 95% t interval. The width is NaN for too few runs. */
record TInterval(double centre, double halfWidth) {
    static final int MIN_RUNS = 3;

    static TInterval ofMean(double[] values) {
        int count = values.length;
        return new TInterval(
                StatUtils.mean(values),
                count < MIN_RUNS ? Double.NaN : halfWidth(StatUtils.variance(values) / count, count - 1));
    }

    /** Welch's interval for the second mean less the first, which does not assume that they vary alike. */
    static TInterval ofDifference(double[] first, double[] second) {
        double centre = StatUtils.mean(second) - StatUtils.mean(first);
        if (Math.min(first.length, second.length) < MIN_RUNS) {
            return new TInterval(centre, Double.NaN);
        }
        double a = StatUtils.variance(first) / first.length;
        double b = StatUtils.variance(second) / second.length;
        double freedom = (a + b) * (a + b) / (a * a / (first.length - 1) + b * b / (second.length - 1));
        return new TInterval(centre, halfWidth(a + b, freedom));
    }

    private static double halfWidth(double variance, double freedom) {
        // No random generator: seeding one costs more than the quantile, and nothing is sampled.
        return variance == 0
                ? 0
                : Math.sqrt(variance) * new TDistribution(null, freedom).inverseCumulativeProbability(0.975);
    }

    static double[] logs(double[] values) {
        return Arrays.stream(values).map(Math::log).toArray();
    }

    /** Back on the figure's own scale. */
    Estimate toEstimate(DoubleUnaryOperator scale, int runs) {
        return Double.isNaN(halfWidth)
                ? new Estimate(scale.applyAsDouble(centre), null, null, runs)
                : new Estimate(
                        scale.applyAsDouble(centre),
                        scale.applyAsDouble(centre - halfWidth),
                        scale.applyAsDouble(centre + halfWidth),
                        runs);
    }
}
