package io.openmessaging.benchmark.study;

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
        return of(side.values(metric));
    }

    /** Empty when there are no values. */
    public static Optional<Estimate> of(double[] values) {
        if (values.length == 0) {
            return Optional.empty();
        }
        return Optional.of(
                values.length > 1 && Arrays.stream(values).allMatch(value -> value > 0)
                        ? TInterval.ofMean(TInterval.logs(values)).toEstimate(Math::exp, values.length)
                        : TInterval.ofMean(values).toEstimate(DoubleUnaryOperator.identity(), values.length));
    }
}
