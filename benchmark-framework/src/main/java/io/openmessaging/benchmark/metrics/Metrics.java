package io.openmessaging.benchmark.metrics;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.text.ErrorCounts;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Named measurements of one stretch of time. Histograms are in microseconds. Not thread-safe. */
public final class Metrics implements MetricSink {

    private final Map<String, Long> counters = new TreeMap<>();
    private final Map<String, Double> gauges = new TreeMap<>();
    private final Map<String, Double> weights = new TreeMap<>();
    private final Map<String, Histogram> histograms = new TreeMap<>();
    private final Map<String, Long> lastEvents = new TreeMap<>();
    private final Map<String, Metric> declared = new LinkedHashMap<>();
    private final Map<String, String> units = new TreeMap<>();
    private final Map<String, Map<String, Long>> errors = new TreeMap<>();

    /** Three significant digits, and no upper limit. */
    public static Histogram newHistogram() {
        return new Histogram(3);
    }

    public static long toMicros(long nanos) {
        return (nanos + 500) / 1000;
    }

    @Override
    public void declare(Metric metric) {
        declared.computeIfAbsent(Declarations.withoutSource(metric.name()), metric::named);
    }

    @Override
    public void count(String name, String unit, long increase) {
        counters.merge(name, increase, Long::sum);
        units.put(name, unit);
    }

    @Override
    public void gauge(String name, String unit, double value) {
        if (Double.isFinite(value)) {
            gauges.merge(name, value, Math::max);
            units.put(name, unit);
        }
    }

    @Override
    public void mean(Metric metric, double value, double weight) {
        if (Double.isFinite(value * weight) && weight > 0) {
            declare(metric);
            weigh(metric.name(), value, weight);
            units.put(metric.name(), metric.unit());
        }
    }

    private void weigh(String name, double value, double weight) {
        double total = weights.merge(name, weight, Double::sum);
        gauges.merge(name, value, (held, added) -> held + (added - held) * weight / total);
    }

    @Override
    public void time(String name, long nanos) {
        histograms.computeIfAbsent(name, unused -> newHistogram()).recordValue(toMicros(nanos));
    }

    @Override
    public void error(String activity, String cause, long count) {
        if (count > 0) {
            ErrorCounts.add(errors.computeIfAbsent(activity, unused -> new LinkedHashMap<>()), cause, count);
        }
    }

    /** Adds the values of a histogram, which stays the caller's. */
    public void add(String name, Histogram values) {
        if (values.getTotalCount() > 0) {
            histograms.computeIfAbsent(name, unused -> newHistogram()).add(values);
        }
    }

    /** Moves the values out of a histogram, and leaves it empty. */
    public void take(String name, Histogram values) {
        if (values.getTotalCount() > 0) {
            add(name, values);
            values.reset();
        }
    }

    /** Removes values that the histogram of this name holds. */
    public void subtract(String name, Histogram values) {
        histograms.computeIfPresent(name, (unused, held) -> {
            held.subtract(values);
            return held.getTotalCount() == 0 ? null : held;
        });
    }

    /** Notes when a counter last rose, in run time, so that a rate can end with its last event. */
    public void lastEvent(String counter, long runNanos) {
        lastEvents.merge(counter, runNanos, Math::max);
    }

    /** Counters, histograms and errors add up, and means are weighed. Other gauges and last events keep the highest. */
    public void merge(Metrics other) {
        merge(other, name -> true);
    }

    /** Only the metrics of some names, and all errors. */
    public void merge(Metrics other, Predicate<String> wanted) {
        mergeSome(other.counters, wanted, (name, value) -> counters.merge(name, value, Long::sum));
        mergeSome(other.gauges, wanted, (name, value) -> {
            Double weight = other.weights.get(name);
            if (weight == null) {
                gauges.merge(name, value, Math::max);
            } else {
                weigh(name, value, weight);
            }
        });
        mergeSome(other.units, wanted, units::put);
        declared.putAll(other.declared);
        mergeSome(other.lastEvents, wanted, this::lastEvent);
        mergeSome(other.histograms, wanted, this::add);
        other.errors.forEach((activity, causes) -> causes.forEach((cause, count) -> error(activity, cause, count)));
    }

    private static <T> void mergeSome(Map<String, T> values, Predicate<String> wanted, BiConsumer<String, T> merge) {
        values.forEach((name, value) -> {
            if (wanted.test(name)) {
                merge.accept(name, value);
            }
        });
    }

    /** Moves a histogram's values, if there are any, into the other's of that name. */
    public void move(String histogram, Metrics other) {
        Optional.ofNullable(histograms.remove(histogram)).ifPresent(values -> other.add(histogram, values));
    }

    /** 0 when nothing was counted. */
    public long counter(String name) {
        return counters.getOrDefault(name, 0L);
    }

    /** Empty when there are no samples. */
    public Optional<Histogram> histogram(String name) {
        return Optional.ofNullable(histograms.get(name));
    }

    /** From the stamps, or without them from the driver's timestamps. */
    public Optional<Histogram> endToEnd() {
        return histogram(Names.END_TO_END).or(() -> histogram(Names.END_TO_END_BY_TIMESTAMP));
    }

    public long sum(String... names) {
        return Stream.of(names).mapToLong(this::counter).sum();
    }

    public String unit(String name) {
        return units.getOrDefault(name, "");
    }

    public Collection<Metric> declared() {
        return Collections.unmodifiableCollection(declared.values());
    }

    public Map<String, Long> counters() {
        return Collections.unmodifiableMap(counters);
    }

    public Map<String, Double> gauges() {
        return Collections.unmodifiableMap(gauges);
    }

    public Map<String, Histogram> histograms() {
        return Collections.unmodifiableMap(histograms);
    }

    public Map<String, Long> lastEvents() {
        return Collections.unmodifiableMap(lastEvents);
    }

    /** Counts by activity and cause. */
    public Map<String, Map<String, Long>> errors() {
        return Collections.unmodifiableMap(errors);
    }
}
