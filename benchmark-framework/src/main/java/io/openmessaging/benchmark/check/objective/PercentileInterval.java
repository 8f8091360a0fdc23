package io.openmessaging.benchmark.check.objective;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Percentile;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * The 95% interval of a percentile, from the samples that rank either side of it. It assumes no distribution.
 *
 * @param high infinite when there are too few samples beyond the percentile
 */
record PercentileInterval(double low, double high) {
    private static final double TAIL = 0.025;

    /** More would narrow the interval by less than a histogram resolves. */
    private static final int MOST_SAMPLES = 10_000_000;

    /** Empty unless the figure is a percentile whose samples were counted. */
    static Optional<PercentileInterval> of(
            String figure, Map<String, Double> figures, Map<String, List<Percentile>> curves) {
        Optional<Statistic> point = Declarations.statistic(figure).filter(Statistic.PERCENTILES::contains);
        String latency = Declarations.origins(figure).findFirst().orElse(figure);
        Double count = figures.get(Statistic.COUNT.of(latency));
        Double value = figures.get(figure);
        if (point.isEmpty() || count == null || value == null || count < 1) {
            return Optional.empty();
        }
        int samples = (int) Math.min(MOST_SAMPLES, count + figures.getOrDefault(Figures.missing(latency), 0.0));
        BinomialDistribution below =
                new BinomialDistribution(null, samples, point.get().percentile() / 100);
        int lowRank = below.inverseCumulativeProbability(TAIL);
        int highRank = below.inverseCumulativeProbability(1 - TAIL) + 1;
        NavigableMap<Double, Double> curve = curve(latency, figures, curves);
        return Optional.of(new PercentileInterval(
                lowRank == 0 ? 0 : Math.min(value, at(100.0 * lowRank / samples, curve)),
                Math.max(value, at(100.0 * highRank / samples, curve))));
    }

    /** The fewest samples whose slowest bounds this percentile from above. */
    static long samplesToBound(String figure) {
        double share = Declarations.statistic(figure).orElseThrow().percentile() / 100;
        return (long) Math.ceil(Math.log(TAIL) / Math.log(share));
    }

    private static NavigableMap<Double, Double> curve(
            String latency, Map<String, Double> figures, Map<String, List<Percentile>> curves) {
        NavigableMap<Double, Double> curve = new TreeMap<>(Map.of(0.0, 0.0));
        curves.getOrDefault(latency, List.of()).forEach(point -> curve.put(point.percentile(), point.ms()));
        for (Statistic statistic : Statistic.DURATIONS) {
            Double ms = figures.get(statistic.of(latency));
            if (ms != null && statistic != Statistic.MEAN) {
                curve.put(statistic == Statistic.FASTEST ? 0 : statistic.percentile(), ms);
            }
        }
        return curve;
    }

    private static double at(double percentile, NavigableMap<Double, Double> curve) {
        Map.Entry<Double, Double> before = Objects.requireNonNull(curve.floorEntry(percentile));
        Map.Entry<Double, Double> after = curve.ceilingEntry(percentile);
        if (after == null) {
            return Double.POSITIVE_INFINITY;
        }
        double span = after.getKey() - before.getKey();
        return span == 0
                ? after.getValue()
                : before.getValue() + (after.getValue() - before.getValue()) * (percentile - before.getKey()) / span;
    }
}
