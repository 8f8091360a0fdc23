package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.text.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One side's mean over its runs, with a 95% interval that is null under three runs. The mean is geometric, so that
 * it agrees with the ratios, unless a value is zero or less.
 */
public record Estimate(
        double mean, @Nullable Double low, @Nullable Double high, int runs) {
    /** Empty when no completed run has the figure. */
    public static Optional<Estimate> of(Side side, String metric) {
        return of(side, metric, TInterval.CONFIDENCE);
    }

    static Optional<Estimate> of(Side side, String metric, double confidence) {
        return of(side.values(metric), confidence, Math.log(side.resolution(metric)));
    }

    /** Empty when there are no values. */
    public static Optional<Estimate> of(double[] values) {
        return of(values, TInterval.CONFIDENCE, 0);
    }

    private static Optional<Estimate> of(double[] values, double confidence, double logMargin) {
        if (values.length == 0) {
            return Optional.empty();
        }
        return Optional.of(
                values.length > 1 && Arrays.stream(values).allMatch(value -> value > 0)
                        ? TInterval.ofMean(TInterval.logs(values))
                                .widened(confidence, logMargin)
                                .toEstimate(Math::exp)
                        : TInterval.ofMean(values).widened(confidence, 0).toEstimate(DoubleUnaryOperator.identity()));
    }

    /** Such as "95% interval" or "99.29% interval". */
    public static String intervalName(double confidence) {
        BigDecimal risk = new BigDecimal(100 * (1 - confidence), new MathContext(2));
        return Numbers.exact(BigDecimal.valueOf(100).subtract(risk)) + "% interval";
    }
}
