package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.spi.MetricSink;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What one broker did between two readings. */
record BrokerInterval(int id, BrokerReading before, BrokerReading after) {

    /** Whether the readings are of two processes, so that their totals do not compare. */
    boolean spansRestart() {
        return increase(BrokerBeans.CPU_NANOS).filter(nanos -> nanos < 0).isPresent();
    }

    /** Kafka registers many meters on first use, so one that has just appeared started from zero. */
    Optional<Double> increase(String key) {
        return level(key)
                .map(now ->
                        now - before.get(key).map(BrokerReading.Value::amount).orElse(0.0));
    }

    Optional<Double> nanos(String key) {
        return after.get(key).flatMap(now -> before.get(key).map(then -> (double) (now.atNanos() - then.atNanos())));
    }

    void reportGauges(MetricSink sink, List<BrokerMetric> metrics) {
        Optional<Double> cpu = perNano(BrokerBeans.CPU_NANOS)
                .flatMap(used -> level(BrokerBeans.CORES).map(cores -> used / cores));
        percent(sink, "broker.cpuPercent", cpu);
        percent(sink, "broker.gcPercent", share(BrokerBeans.PAUSE_MILLIS));
        percent(sink, "broker.handlerIdlePercent", perNano(BrokerBeans.HANDLER_IDLE_NANOS));
        // The busiest listener: an unused one would hide it in a mean.
        percent(
                sink,
                "broker.networkIdlePercent",
                after.keys()
                        .filter(key -> key.startsWith(BrokerBeans.NETWORK_IDLE_NANOS))
                        .flatMap(key -> perNano(key).stream())
                        .min(Comparator.naturalOrder()));
        gauge(
                sink,
                "broker.requestQueue",
                "requests",
                level(BrokerBeans.QUEUED_REQUESTS).or(this::meanQueue));
        for (String timer : List.of(
                BrokerBeans.FLUSH, BrokerBeans.PRODUCE_QUEUE, BrokerBeans.PRODUCE_LOCAL, BrokerBeans.PRODUCE_REMOTE)) {
            gauge(sink, "broker." + timer + "Ms", "ms", meanMillis(timer));
        }
        metrics.stream()
                .filter(metric -> !metric.cumulative())
                .forEach(metric -> gauge(sink, metric.name(), metric.unit(), level(metric.name())));
    }

    /** By Little's law, the time that requests waited over the time that passed is the mean number waiting. */
    private Optional<Double> meanQueue() {
        return share(BrokerBeans.PRODUCE_QUEUE + BrokerBeans.MILLIS)
                .flatMap(produce ->
                        share(BrokerBeans.FETCH_QUEUE + BrokerBeans.MILLIS).map(fetch -> produce + fetch));
    }

    private Optional<Double> meanMillis(String timer) {
        return increase(timer)
                .filter(events -> events > 0)
                .flatMap(events -> increase(timer + BrokerBeans.MILLIS).map(millis -> millis / events));
    }

    private Optional<Double> share(String millis) {
        return perNano(millis).map(rate -> rate * 1e6);
    }

    private Optional<Double> perNano(String key) {
        return nanos(key).flatMap(elapsed -> increase(key).map(amount -> amount / elapsed));
    }

    private Optional<Double> level(String key) {
        return after.get(key).map(BrokerReading.Value::amount);
    }

    private void percent(MetricSink sink, String name, Optional<Double> share) {
        gauge(sink, name, "%", share.map(value -> Math.min(100, 100 * value)));
    }

    private void gauge(MetricSink sink, String name, String unit, Optional<Double> value) {
        // A timer's count and mean are not read at one instant, which can leave a difference just under zero.
        value.ifPresent(present -> sink.gauge(name + "@broker-" + id, unit, Math.max(0, present)));
    }
}
