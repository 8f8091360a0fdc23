package io.openmessaging.benchmark.analysis;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A mean, or a difference of means, with its t interval.
 *
 * @param standardError NaN for too few runs
 * @param margin how coarse each value is; it widens the interval, and repeats do not shrink it
 */
record TInterval(double centre, double standardError, double freedom, int runs, double confidence, double margin) {
    static final int MIN_RUNS = 3;
    static final double CONFIDENCE = 0.95;
    static final int MAX_RUNS_ADVISED = 1000;
    /** The normal quantile that gives four chances in five. */
    private static final double POWER = 0.84;

    static TInterval ofMean(double[] values) {
        int count = values.length;
        double error = count < MIN_RUNS ? Double.NaN : Math.sqrt(StatUtils.variance(values) / count);
        return new TInterval(StatUtils.mean(values), error, count - 1, count, CONFIDENCE, 0);
    }

    /** Welch's interval for the second mean less the first, which does not assume that they vary alike. */
    static TInterval ofDifference(double[] first, double[] second) {
        int count = Math.min(first.length, second.length);
        double a = StatUtils.variance(first) / first.length;
        double b = StatUtils.variance(second) / second.length;
        return new TInterval(
                StatUtils.mean(second) - StatUtils.mean(first),
                count < MIN_RUNS ? Double.NaN : Math.sqrt(a + b),
                (a + b) * (a + b) / (a * a / (first.length - 1) + b * b / (second.length - 1)),
                count,
                CONFIDENCE,
                0);
    }

    /** What each of so many intervals needs, for all to hold together 95 times in 100 (Bonferroni). */
    static double confidenceOfEach(long intervals) {
        return 1 - (1 - CONFIDENCE) / Math.max(1, intervals);
    }

    static double[] logs(double[] values) {
        return Arrays.stream(values).map(Math::log).toArray();
    }

    TInterval widened(double newConfidence, double newMargin) {
        return new TInterval(centre, standardError, freedom, runs, newConfidence, newMargin);
    }

    /** The runs a side with which the interval would probably exclude a value. Empty if no practical number would. */
    OptionalInt runsToExclude(double value) {
        return IntStream.rangeClosed(runs + 1, MAX_RUNS_ADVISED)
                .filter(count -> halfWidth(count, POWER) < Math.abs(centre - value))
                .findFirst();
    }

    private double halfWidth(int count, double extraErrors) {
        if (standardError == 0) {
            return margin;
        }
        // No random generator: seeding one costs more than the quantile, and nothing is sampled.
        double quantile = new TDistribution(null, freedom * (count - 1) / (runs - 1))
                .inverseCumulativeProbability((1 + confidence) / 2);
        return margin + (quantile + extraErrors) * standardError * Math.sqrt((double) runs / count);
    }

    /** Back on the figure's own scale. */
    Estimate toEstimate(DoubleUnaryOperator scale) {
        if (Double.isNaN(standardError)) {
            return new Estimate(scale.applyAsDouble(centre), null, null, runs);
        }
        double halfWidth = halfWidth(runs, 0);
        return new Estimate(
                scale.applyAsDouble(centre),
                scale.applyAsDouble(centre - halfWidth),
                scale.applyAsDouble(centre + halfWidth),
                runs);
    }
}
