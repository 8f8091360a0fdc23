package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.spi.MetricSink;
import java.util.HashMap;
import java.util.Map;

/** Sums counters by name, and errors by activity and cause. Keeps each gauge's last value. */
public final class RecordedMetrics implements MetricSink {
    public final Map<String, Long> counts = new HashMap<>();
    public final Map<String, Double> gauges = new HashMap<>();
    public final Map<String, Long> errors = new HashMap<>();

    @Override
    public void count(String name, String unit, long increase) {
        counts.merge(name, increase, Long::sum);
    }

    @Override
    public void gauge(String name, String unit, double value) {
        gauges.put(name, value);
    }

    @Override
    public void time(String name, long nanos) {}

    @Override
    public void error(String activity, String cause, long count) {
        errors.merge(activity + ": " + cause, count, Long::sum);
    }
}
