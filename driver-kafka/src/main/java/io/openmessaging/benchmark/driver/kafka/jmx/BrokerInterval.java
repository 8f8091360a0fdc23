package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.Metric.Symptom.Scale;
import io.openmessaging.benchmark.spi.MetricSink;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one broker did between two readings. */
record BrokerInterval(int id, BrokerReading before, BrokerReading after) {
    private static final Metric CPU = Metric.of("broker.cpuPercent", "%", Better.LOWER, "broker CPU use")
            .showing("broker-cpu", Scale.BUSY_PERCENT, "the CPU of %s", "%s of its cores");
    private static final Metric PAUSED = Metric.of("broker.gcPercent", "%", Better.LOWER, "broker pause time")
            .showing("broker-cpu", Scale.PAUSED_PERCENT, "garbage collection in %s", "paused %s of the time");
    private static final Metric HANDLERS_IDLE = Metric.of(
                    "broker.handlerIdlePercent", "%", Better.HIGHER, "idle time of request handlers")
            .showing(
                    "broker-threads",
                    Scale.IDLE_PERCENT,
                    "%s's request handlers",
                    "%s busy, which includes waiting for disks");
    private static final Metric NETWORK_IDLE = Metric.of(
                    "broker.networkIdlePercent", "%", Better.HIGHER, "idle time of network threads")
            .showing("broker-threads", Scale.IDLE_PERCENT, "%s's network threads", "%s busy");
    private static final Metric QUEUE = Metric.of("broker.requestQueue", "requests", Better.NEITHER, "queued requests");
    private static final Map<String, String> TIMERS = Map.of(
            BrokerBeans.FLUSH,
            "flush time",
            BrokerBeans.PRODUCE_QUEUE,
            "queue time of writes",
            BrokerBeans.PRODUCE_LOCAL,
            "append time",
            BrokerBeans.PRODUCE_REMOTE,
            "replication time");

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
        percent(sink, CPU, cpu);
        percent(sink, PAUSED, share(BrokerBeans.PAUSE_MILLIS));
        percent(sink, HANDLERS_IDLE, perNano(BrokerBeans.HANDLER_IDLE_NANOS));
        // The busiest listener: an unused one would hide it in a mean.
        percent(
                sink,
                NETWORK_IDLE,
                after.keys()
                        .filter(key -> key.startsWith(BrokerBeans.NETWORK_IDLE_NANOS))
                        .flatMap(key -> perNano(key).stream())
                        .min(Comparator.naturalOrder()));
        gauge(sink, QUEUE, level(BrokerBeans.QUEUED_REQUESTS).or(this::meanQueue));
        TIMERS.forEach((timer, words) ->
                gauge(sink, Metric.of("broker." + timer + "Ms", "ms", Better.LOWER, words), meanMillis(timer)));
        metrics.stream()
                .filter(metric -> !metric.cumulative())
                .forEach(metric -> gauge(sink, metric.metric(), level(metric.name())));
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

    private void percent(MetricSink sink, Metric metric, Optional<Double> share) {
        gauge(sink, metric, share.map(value -> Math.min(100, 100 * value)));
    }

    private void gauge(MetricSink sink, Metric metric, Optional<Double> value) {
        // A timer's count and mean are not read at one instant, which can leave a difference just under zero.
        value.ifPresent(present -> sink.gauge(metric.at("broker-" + id), Math.max(0, present)));
    }
}
