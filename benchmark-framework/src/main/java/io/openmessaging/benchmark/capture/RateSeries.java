package io.openmessaging.benchmark.capture;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A rate in each of some successive intervals. Immutable. */
final class RateSeries {
    private static final double LEAST_BURST = 2;
    private static final double MOST_BURST = 100_000;

    /** How many standard deviations of random arrivals a burst must stand out by. */
    private static final double NOISE = 5;

    private final double[] seconds;
    private final double[] rates;

    /**
     * As a workload's {@code bursts}.
     *
     * @param seen with only one, the period is a guess
     */
    record BurstShape(double everySeconds, double forSeconds, double times, int seen) {}

    RateSeries(double[] seconds, double[] rates) {
        this.seconds = seconds;
        this.rates = rates;
    }

    RateSeries times(double factor) {
        return new RateSeries(
                seconds, Arrays.stream(rates).map(rate -> rate * factor).toArray());
    }

    RateSeries plus(RateSeries other) {
        return new RateSeries(
                seconds, all().mapToDouble(i -> rates[i] + other.rates[i]).toArray());
    }

    double[] rates() {
        return rates.clone();
    }

    double mean() {
        return mean(i -> true);
    }

    /** Stretches at twice the usual rate or more, beyond what chance explains. */
    Optional<BurstShape> bursts() {
        double usual = Arrays.stream(rates).sorted().toArray()[rates.length / 3];
        IntPredicate high = i -> i >= 0
                && i < rates.length
                && rates[i] >= LEAST_BURST * usual
                && (rates[i] - usual) * seconds[i] > NOISE * (Math.sqrt(usual * seconds[i]) + 2);
        int[] starts = all().filter(i -> high.test(i) && !high.test(i - 1)).toArray();
        if (starts.length == 0) {
            return Optional.empty();
        }
        // One that was under way at the start does not show when it began.
        int skipped = starts[0] == 0 && starts.length > 2 ? 1 : 0;
        double total = seconds(i -> true);
        double every = starts.length == 1
                ? total
                : seconds(i -> i >= starts[skipped] && i < starts[starts.length - 1]) / (starts.length - 1 - skipped);
        // An interval in which a burst began or ended shows neither its height nor the calm.
        IntPredicate calm = i -> !high.test(i - 1) && !high.test(i) && !high.test(i + 1);
        IntPredicate full = i -> high.test(i)
                && (high.test(i - 1) == high.test(i + 1) || rates[i] >= rates[high.test(i - 1) ? i - 1 : i + 1]);
        double low = mean(all().anyMatch(calm) ? calm : high.negate());
        double peak = all().filter(full)
                        .mapToDouble(i -> rates[i] * (rates[i] - low) * seconds[i])
                        .sum()
                / all().filter(full)
                        .mapToDouble(i -> (rates[i] - low) * seconds[i])
                        .sum();
        double length = every * (mean() - low) / (peak - low);
        return Optional.of(new BurstShape(every, length, Math.min(MOST_BURST, peak / low), starts.length));
    }

    private double mean(IntPredicate chosen) {
        return all().filter(chosen).mapToDouble(i -> rates[i] * seconds[i]).sum() / seconds(chosen);
    }

    private double seconds(IntPredicate chosen) {
        return all().filter(chosen).mapToDouble(i -> seconds[i]).sum();
    }

    private IntStream all() {
        return IntStream.range(0, rates.length);
    }
}
