package io.openmessaging.benchmark.metrics;

import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Numbers by name, with their units, derived from metrics by rules that know no particular metric. A counter
 * {@code x.bytes} gives {@code x.MiBps}, and {@code x.messages} or {@code x.operations} gives {@code x.rate}. A
 * histogram {@code x} gives {@code x.p99Ms} and its kin. A name's {@code @source} stays at its end.
 */
public final class Figures {
    public static final double MIB = 1 << 20;
    /** With a counter {@code x.callNanos}, {@code x.MiBps} is over that time inside calls, and not over the clock's. */
    public static final String CALL_NANOS = ".callNanos";

    private final List<Metric> declared = new ArrayList<>();
    private final Map<String, Double> values = new TreeMap<>();
    private final Map<String, String> units = new TreeMap<>();

    /** Every figure of a phase or a run: totals, rates, means and percentiles. */
    public static Figures summarise(Tally tally) {
        Figures figures = new Figures();
        Metrics metrics = tally.metrics();
        metrics.counters().forEach((name, total) -> {
            figures.put(name, metrics.unit(name), total.doubleValue());
            figures.putThroughput(name, metrics.unit(name), tally.perSecond(name));
        });
        Map<String, DoubleSummaryStatistics> whole = new HashMap<>(tally.gauges());
        whole.keySet().removeAll(tally.gaugesCutShort());
        whole.forEach((name, levels) -> {
            figures.put(name, metrics.unit(name), levels.getAverage());
            figures.put(Statistic.HIGHEST.of(name), metrics.unit(name), levels.getMax());
        });
        metrics.histograms().forEach((name, histogram) -> {
            figures.put(Statistic.COUNT.of(name), "samples", (double) histogram.getTotalCount());
            figures.put(Statistic.FASTEST.of(name), "ms", Resolution.of(name).millis(histogram.getMinValue()));
            figures.put(Statistic.MEAN.of(name), "ms", Resolution.of(name).meanMicros(histogram) / 1e3);
            figures.putPercentiles(name, histogram, Statistic.PERCENTILES);
        });
        figures.putCallSpeeds(metrics);
        tally.streams().forEach((name, stream) -> figures.putAll(name, summarise(stream)));
        return figures;
    }

    /** The figures of one interval that are worth drawing over time. */
    public static Figures sample(Interval interval) {
        Figures figures = new Figures();
        Metrics metrics = interval.metrics();
        Map<String, Double> perSecond = new HashMap<>();
        for (Snapshot snapshot : interval.snapshots().values()) {
            snapshot.metrics()
                    .counters()
                    .forEach(
                            (name, count) -> perSecond.merge(name, count * 1e9 / snapshot.elapsedNanos(), Double::sum));
        }
        perSecond.forEach((name, rate) -> {
            if (!figures.putThroughput(name, metrics.unit(name), rate)) {
                figures.put(Statistic.PER_SECOND.of(name), metrics.unit(name) + "/s", rate);
            }
        });
        metrics.gauges().forEach((name, level) -> figures.put(name, metrics.unit(name), level));
        metrics.errors()
                .forEach((activity, causes) -> figures.put(
                        Names.errors(activity),
                        "errors",
                        causes.values().stream().mapToDouble(Long::doubleValue).sum()));
        metrics.histograms()
                .forEach((name, histogram) ->
                        figures.putPercentiles(name, histogram, List.of(Statistic.P50, Statistic.P99)));
        figures.putCallSpeeds(metrics);
        return figures;
    }

    /** The name of a latency's count of messages that never finished: {@code endToEnd.missing@group-1}. */
    public static String missing(String latency) {
        return Statistic.MISSING.of(latency);
    }

    /** The name of the lower bound that stands in for a figure which missing messages reach. */
    public static String atLeast(String figure) {
        return Statistic.AT_LEAST.of(figure);
    }

    /** The samples that a percentile needs to be believed: ten beyond it. */
    public static long samplesNeeded(double percentile) {
        return Math.round(1000 / (100 - percentile));
    }

    /** Whether a figure of this summary is a percentile of too few samples to be believed. */
    public static boolean isThin(String name, Map<String, Double> summary) {
        return summary.containsKey(name)
                && Declarations.statistic(name)
                        .filter(Statistic.PERCENTILES::contains)
                        .filter(percentile -> Declarations.origins(name)
                                .map(latency -> summary.get(Statistic.COUNT.of(latency)))
                                .anyMatch(count -> count != null && count < samplesNeeded(percentile.percentile())))
                        .isPresent();
    }

    /** Whether a figure is a percentile or a maximum, which must never be averaged. */
    public static boolean isOrderStatistic(String name) {
        return Declarations.statistic(name)
                .filter(statistic -> !Double.isNaN(statistic.percentile()))
                .isPresent();
    }

    /**
     * Takes a latency's figures over its samples and the messages that are missing from it, which rank last. A figure
     * that they reach is replaced by a lower bound.
     *
     * @param waitedMicros every missing message has waited at least this long
     */
    public void countMissing(String latency, Histogram finished, Missing missing, long waitedMicros) {
        if (finished.getTotalCount() + missing.count() == 0) {
            return;
        }
        put(missing(latency), "samples", (double) missing.count());
        if (missing.count() == 0) {
            return;
        }
        long slowest = finished.getMaxValue();
        Histogram ranked = Metrics.newHistogram();
        ranked.add(finished);
        Histogram least = ranked.copy();
        least.setAutoResize(true);
        ranked.recordValueWithCount(slowest, missing.count());
        least.recordValueWithCount(Math.max(slowest, waitedMicros), missing.never());
        least.recordValueWithCount(waitedMicros, missing.late());
        Stream.concat(Statistic.PERCENTILES.stream(), Stream.of(Statistic.SLOWEST))
                .forEach(statistic -> {
                    double percentile = statistic.percentile();
                    // The rank as HdrHistogram rounds it.
                    if (Math.ceil(Math.nextDown(percentile) * ranked.getTotalCount() / 100)
                            > finished.getTotalCount()) {
                        bound(statistic.of(latency), (double)
                                least.lowestEquivalentValue(least.getValueAtPercentile(percentile)));
                    } else {
                        put(
                                statistic.of(latency),
                                "ms",
                                Resolution.of(latency).millis(ranked.getValueAtPercentile(percentile)));
                    }
                });
        bound(Statistic.MEAN.of(latency), least.getMean());
    }

    private void bound(String figure, double micros) {
        removeIf(figure::equals);
        put(atLeast(figure), "ms", micros / 1e3);
    }

    public void put(Metric metric, double value) {
        declared.add(metric);
        put(metric.name(), metric.unit(), value);
    }

    /** Adds a stream's figures, under its name. */
    public void putAll(String stream, Figures own) {
        declared.addAll(own.declared);
        own.values.forEach((name, value) -> put(StreamNames.of(name, stream), own.units.getOrDefault(name, ""), value));
    }

    public List<Metric> declared() {
        return Collections.unmodifiableList(declared);
    }

    /** One of the engine's own figures, in its declared unit. */
    public void put(String name, double value) {
        put(name, Declarations.ENGINE.find(name).orElseThrow().unit(), value);
    }

    /** Leaves out what is not a finite number, such as a rate over no time. */
    public void put(String name, String unit, double value) {
        if (Double.isFinite(value)) {
            values.put(name, value);
            units.put(name, unit);
        }
    }

    /** Puts the rate of a counter of bytes, messages or operations; false for any other counter. */
    public boolean putThroughput(String counter, String unit, double perSecond) {
        if (Statistic.THROUGHPUT.isGivenBy(counter)) {
            put(Statistic.THROUGHPUT.of(counter), "MiB/s", perSecond / MIB);
        } else if (Statistic.RATE.isGivenBy(counter)) {
            put(Statistic.RATE.of(counter), unit + "/s", perSecond);
        } else {
            return false;
        }
        return true;
    }

    public void removeIf(Predicate<String> name) {
        values.keySet().removeIf(name);
        units.keySet().removeIf(name);
    }

    public Optional<Double> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public Map<String, Double> values() {
        return Collections.unmodifiableMap(values);
    }

    public Map<String, String> units() {
        return Collections.unmodifiableMap(units);
    }

    private void putCallSpeeds(Metrics metrics) {
        metrics.counters().forEach((name, nanos) -> {
            if (name.endsWith(CALL_NANOS)) {
                String bytes = name.substring(0, name.length() - CALL_NANOS.length()) + ".bytes";
                putThroughput(bytes, "B", metrics.counter(bytes) * 1e9 / nanos);
                removeIf(figure -> figure.startsWith(name));
            }
        });
    }

    private void putPercentiles(String name, Histogram histogram, List<Statistic> wanted) {
        Resolution resolution = Resolution.of(name);
        wanted.forEach(
                each -> put(each.of(name), "ms", resolution.millis(histogram.getValueAtPercentile(each.percentile()))));
        put(Statistic.SLOWEST.of(name), "ms", resolution.millis(histogram.getMaxValue()));
    }
}
