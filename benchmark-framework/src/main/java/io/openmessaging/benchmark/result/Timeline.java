package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.metrics.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Figures over time, in a bounded number of points. Point {@code i} starts {@code i * stepSeconds} after the load
 * did, and is null where there was no sample. Where a point covers several intervals, a percentile is that of the
 * worst interval, and any other figure is the mean.
 */
public record Timeline(double stepSeconds, Map<String, List<@Nullable Double>> series) {
    public static final Timeline EMPTY = new Timeline(1, Map.of());

    public int points() {
        return series.values().stream().mapToInt(List::size).max().orElse(0);
    }

    /** The values that are present between two times. */
    public double[] between(String name, double fromSeconds, double toSeconds) {
        List<@Nullable Double> points = series.getOrDefault(name, List.of());
        DoubleStream.Builder present = DoubleStream.builder();
        long end = Math.min(points.size(), (long) Math.floor(toSeconds / stepSeconds + 1e-6));
        for (int i = (int) Math.ceil(fromSeconds / stepSeconds - 1e-6); i < end; i++) {
            Double value = points.get(i);
            if (value != null) {
                present.add(value);
            }
        }
        return present.build().toArray();
    }

    /** The median of each whole cycle between two times, so that a figure which repeats is compared with its like. */
    public double[] byCycle(String name, double fromSeconds, double toSeconds, int cycleSeconds) {
        if (cycleSeconds <= Math.max(1, stepSeconds)) {
            return between(name, fromSeconds, toSeconds);
        }
        return IntStream.range(0, (int) ((toSeconds - fromSeconds) / cycleSeconds + 1e-6))
                .mapToDouble(cycle -> fromSeconds + (double) cycle * cycleSeconds)
                .map(start -> StatUtils.percentile(between(name, start, start + cycleSeconds), 50))
                .filter(Double::isFinite)
                .toArray();
    }

    /** A copy with no values at the points that touch the time between these two. */
    public Timeline without(double fromSeconds, double toSeconds) {
        Map<String, List<@Nullable Double>> kept = new TreeMap<>();
        series.forEach((name, points) -> {
            List<@Nullable Double> copy = new ArrayList<>(points);
            for (int i = (int) Math.floor(fromSeconds / stepSeconds + 1e-6);
                    i < copy.size() && i < toSeconds / stepSeconds - 1e-6;
                    i++) {
                copy.set(i, null);
            }
            kept.put(name, copy);
        });
        return new Timeline(stepSeconds, kept);
    }

    /** Takes samples in order, and doubles its step whenever it is full. */
    public static final class Builder {
        private static final int MAX_POINTS = 1024;
        private static final MathContext DIGITS = new MathContext(5);

        private final Map<String, Column> columns = new TreeMap<>();
        private double intervalSeconds = 1;
        private long samples;
        private long samplesPerPoint = 1;

        public void add(Sample sample) {
            if (samples == 0) {
                // The first interval after the load is shorter than the rest.
                intervalSeconds = sample.seconds();
            }
            if (samples == samplesPerPoint * MAX_POINTS) {
                columns.values().forEach(Column::halve);
                samplesPerPoint *= 2;
            }
            int point = (int) (samples++ / samplesPerPoint);
            sample.figures()
                    .forEach((name, value) ->
                            columns.computeIfAbsent(name, Column::new).add(point, value, 1));
        }

        public Timeline build() {
            int points = (int) ((samples + samplesPerPoint - 1) / samplesPerPoint);
            Map<String, List<@Nullable Double>> series = new TreeMap<>();
            columns.forEach((name, column) -> series.put(name, column.values(points)));
            return new Timeline(intervalSeconds * samplesPerPoint, series);
        }

        private static final class Column {
            private final boolean keepsWorst;
            private double[] values = new double[MAX_POINTS];
            private int[] weights = new int[MAX_POINTS];

            Column(String name) {
                keepsWorst = Figures.isOrderStatistic(name);
            }

            void add(int point, double value, int weight) {
                if (weight > 0) {
                    weights[point] += weight;
                    values[point] = keepsWorst
                            ? Math.max(values[point], value)
                            : values[point] + (value - values[point]) * weight / weights[point];
                }
            }

            void halve() {
                double[] oldValues = values;
                int[] oldWeights = weights;
                values = new double[MAX_POINTS];
                weights = new int[MAX_POINTS];
                for (int i = 0; i < MAX_POINTS; i++) {
                    add(i / 2, oldValues[i], oldWeights[i]);
                }
            }

            List<@Nullable Double> values(int points) {
                List<@Nullable Double> rounded = new ArrayList<>(points);
                for (int i = 0; i < points; i++) {
                    rounded.add(
                            weights[i] == 0
                                    ? null
                                    : BigDecimal.valueOf(values[i])
                                            .round(DIGITS)
                                            .doubleValue());
                }
                return rounded;
            }
        }
    }
}
