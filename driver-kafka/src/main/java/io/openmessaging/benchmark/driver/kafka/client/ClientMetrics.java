package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.MetricSink;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/** Batching, compression, retries and throttling, from the metrics that Kafka's clients keep anyway. */
public final class ClientMetrics {
    private static final String BATCH_SIZE = "batch-size-avg";
    private static final String COMPRESSION = "compression-rate-avg";
    private static final String RETRIES = "record-retry-total";
    private static final String PRODUCE_THROTTLE = "produce-throttle-time-avg";
    private static final String FETCH_THROTTLE = "fetch-throttle-time-avg";
    private static final Set<String> GROUPS = Set.of("producer-metrics", "consumer-fetch-manager-metrics");
    /** Producers all send alike, so some stand for all. Retries and throttling may hit any one. */
    private static final int PRODUCERS_SAMPLED = 50;

    private final Map<String, Queue<Metric>> byName = Stream.of(
                    BATCH_SIZE, COMPRESSION, RETRIES, PRODUCE_THROTTLE, FETCH_THROTTLE)
            .collect(Collectors.toUnmodifiableMap(name -> name, name -> new ConcurrentLinkedQueue<>()));
    private long retriesReported;

    /** Makes a client's averages cover the last second or two, where Kafka's default is up to a minute. */
    public static Map<String, String> withShortWindow(Map<String, String> properties) {
        Map<String, String> changed = new LinkedHashMap<>(properties);
        changed.putIfAbsent("metrics.sample.window.ms", "1000");
        return changed;
    }

    /** Looks the metrics up once, so that a sample need not search. Thread safe. */
    public void watch(Map<MetricName, ? extends Metric> client) {
        client.forEach((name, metric) -> {
            Queue<Metric> alike = byName.get(name.name());
            if (alike != null && GROUPS.contains(name.group()) && !name.tags().containsKey("topic")) {
                alike.add(metric);
            }
        });
    }

    void sample(MetricSink sink) {
        values(BATCH_SIZE, PRODUCERS_SAMPLED)
                .average()
                .ifPresent(bytes -> sink.gauge("producer.batchSize", "B", bytes));
        values(COMPRESSION, PRODUCERS_SAMPLED)
                .average()
                .ifPresent(ratio -> sink.gauge("producer.compressionRatio", "ratio", ratio));
        values(PRODUCE_THROTTLE, Long.MAX_VALUE)
                .average()
                .ifPresent(millis -> sink.gauge("producer.throttleMs", "ms", millis));
        values(FETCH_THROTTLE, Long.MAX_VALUE)
                .average()
                .ifPresent(millis -> sink.gauge("consumer.throttleMs", "ms", millis));
        values(RETRIES, Long.MAX_VALUE).reduce(Double::sum).ifPresent(total -> {
            sink.count("producer.retries", "msg", (long) total - retriesReported);
            retriesReported = (long) total;
        });
    }

    /** A client that did nothing in the window has no average. */
    private DoubleStream values(String name, long clients) {
        return Objects.requireNonNull(byName.get(name)).stream()
                .limit(clients)
                .mapToDouble(
                        metric -> metric.metricValue() instanceof Number number ? number.doubleValue() : Double.NaN)
                .filter(Double::isFinite);
    }
}
