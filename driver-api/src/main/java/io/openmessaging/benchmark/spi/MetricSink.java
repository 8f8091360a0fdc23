package io.openmessaging.benchmark.spi;

/**
 * Takes named metrics, which reach the result with no further code. A name is dotted words, and may end in
 * {@code @source} to tell hosts, disks or groups apart: {@code disk.busy@broker-2/nvme1n1}.
 */
public interface MetricSink {
    /** Says what a metric means. One that is reported by its name alone is shown as that, and is better neither way. */
    default void declare(Metric metric) {}

    default void count(Metric metric, long increase) {
        declare(metric);
        count(metric.name(), metric.unit(), increase);
    }

    default void gauge(Metric metric, double value) {
        declare(metric);
        gauge(metric.name(), metric.unit(), value);
    }

    /** Sets a gauge to a mean of {@code weight} things. Where several probes or workers set it, their means are weighed. */
    default void mean(Metric metric, double value, double weight) {
        gauge(metric, value);
    }

    default void time(Metric metric, long nanos) {
        declare(metric);
        time(metric.name(), nanos);
    }

    /** Adds to a counter. Counters are summed over workers and over time. */
    void count(String name, String unit, long increase);

    /** Sets a level. Where several workers set one name, the highest counts; over time, the mean. */
    void gauge(String name, String unit, double value);

    /** Adds one duration to a histogram. */
    void time(String name, long nanos);

    /** Counts failures of one activity by cause, for the {@code errors} check: {@code ("commit", "timed out", 2)}. */
    void error(String activity, String cause, long count);
}
