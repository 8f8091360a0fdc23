package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.kafka.common.MetricName;

/** Reports commits, transactions and failures, and what Kafka's clients measure anyway: batching, retries and throttling. */
public final class ClientProbe implements Probe {
    /** The brokers' default: {@code quota.window.num} samples of {@code quota.window.size.seconds}. */
    private static final int QUOTA_WINDOW_SECONDS = 11;

    public static final Metric BATCH_BYTES =
            Metric.of("producer.batchSize", "B", Better.NEITHER, "batch size").with(Metric.Trait.EXPLAINS);
    public static final Metric RATIO = Metric.of(
                    "producer.compressionRatio", "ratio", Better.NEITHER, "compression ratio")
            .with(Metric.Trait.EXPLAINS);
    private static final Metric SENT_SIZE =
            Metric.of("producer.sentPerMessage", "B", Better.LOWER, "bytes sent per message");
    private static final Metric REQUESTS =
            Metric.of("producer.requestsPerMessage", "", Better.LOWER, "requests per message");
    private static final Metric RETRIED = Metric.of("producer.retries", "msg", Better.LOWER, "producer retries");
    public static final Metric PRODUCERS_HELD = Metric.of(
                    "producer.throttleMs", "ms", Better.LOWER, "producer throttling")
            .showingQuota("a broker quota on producers", QUOTA_WINDOW_SECONDS);
    public static final Metric CONSUMERS_HELD = Metric.of(
                    "consumer.throttleMs", "ms", Better.LOWER, "consumer throttling")
            .showingQuota("a broker quota on consumers", QUOTA_WINDOW_SECONDS);

    private static final String BATCH_SIZE = "batch-size-avg";
    private static final String COMPRESSION = "compression-rate-avg";
    private static final String BYTES_OUT = "outgoing-byte-total";
    private static final String REQUESTS_OUT = "request-total";
    private static final String RECORDS_OUT = "record-send-total";
    private static final String RETRIES = "record-retry-total";
    private static final String PRODUCE_THROTTLE = "produce-throttle-time-avg";
    private static final String FETCH_THROTTLE = "fetch-throttle-time-avg";
    private static final Set<String> GROUPS = Set.of("producer-metrics", "consumer-fetch-manager-metrics");
    /** Producers all send alike, so some stand for all. Retries and throttling may hit any one. */
    private static final int PRODUCERS_SAMPLED = 50;

    final ClientEvents events = new ClientEvents();
    final TransactionCounts transactions = new TransactionCounts();
    private final Map<String, Queue<Supplier<Object>>> byName = Stream.of(
                    BATCH_SIZE,
                    COMPRESSION,
                    BYTES_OUT,
                    REQUESTS_OUT,
                    RECORDS_OUT,
                    RETRIES,
                    PRODUCE_THROTTLE,
                    FETCH_THROTTLE)
            .collect(Collectors.toUnmodifiableMap(name -> name, name -> new ConcurrentLinkedQueue<>()));
    private final Map<String, String> facts = new ConcurrentSkipListMap<>();
    private long retriesReported;
    private double bytesOut;
    private double requestsOut;
    private double recordsOut;

    /** The lead asks once, so that the facts describe the cluster before any fault, and never wait for a dead one. */
    public ClientProbe describing(KafkaSession session, boolean lead) {
        facts.put("kafka.client.version", KafkaClients.version());
        if (lead) {
            facts.putAll(ClusterView.of(session.admin(), List.of()).identity());
        }
        return this;
    }

    /** Makes a client's averages cover the last second or two, where Kafka's default is up to a minute. */
    static Map<String, String> withShortWindow(Map<String, String> properties) {
        Map<String, String> changed = new LinkedHashMap<>(properties);
        changed.putIfAbsent("metrics.sample.window.ms", "1000");
        return changed;
    }

    /** Looks the metrics up once, so that a sample need not search. Thread safe. */
    public void watch(Map<MetricName, ? extends org.apache.kafka.common.Metric> client) {
        client.forEach((name, metric) -> {
            Queue<Supplier<Object>> alike = byName.get(name.name());
            if (alike != null && GROUPS.contains(name.group()) && !name.tags().containsKey("topic")) {
                alike.add(metric::metricValue);
            }
        });
    }

    @Override
    public String name() {
        return "kafka-client";
    }

    @Override
    public Map<String, String> facts() {
        return facts;
    }

    @Override
    public void sample(MetricSink sink) {
        events.drainTo(sink);
        transactions.drainTo(sink);
        sampleSending(sink);
        values(PRODUCE_THROTTLE, Long.MAX_VALUE).average().ifPresent(ms -> sink.gauge(PRODUCERS_HELD, ms));
        values(FETCH_THROTTLE, Long.MAX_VALUE).average().ifPresent(ms -> sink.gauge(CONSUMERS_HELD, ms));
        values(RETRIES, Long.MAX_VALUE).reduce(Double::sum).ifPresent(total -> {
            sink.count(RETRIED, (long) total - retriesReported);
            retriesReported = (long) total;
        });
    }

    private void sampleSending(MetricSink sink) {
        double records = values(RECORDS_OUT, PRODUCERS_SAMPLED).sum();
        double bytes = values(BYTES_OUT, PRODUCERS_SAMPLED).sum();
        double requests = values(REQUESTS_OUT, PRODUCERS_SAMPLED).sum();
        if (records > recordsOut && bytes > bytesOut) {
            double forEachSampled = Math.max(
                    1, (double) Objects.requireNonNull(byName.get(RECORDS_OUT)).size() / PRODUCERS_SAMPLED);
            double allRecords = (records - recordsOut) * forEachSampled;
            double allBytes = (bytes - bytesOut) * forEachSampled;
            sink.mean(REQUESTS, (requests - requestsOut) / (records - recordsOut), allRecords);
            sink.mean(SENT_SIZE, allBytes / allRecords, allRecords);
            values(BATCH_SIZE, PRODUCERS_SAMPLED)
                    .average()
                    .ifPresent(size -> sink.mean(BATCH_BYTES, size, allBytes / size));
            values(COMPRESSION, PRODUCERS_SAMPLED)
                    .average()
                    .ifPresent(ratio -> sink.mean(RATIO, ratio, allBytes / ratio));
        }
        recordsOut = records;
        bytesOut = bytes;
        requestsOut = requests;
    }

    /** A client that did nothing in the window has no average. */
    private DoubleStream values(String name, long clients) {
        return Objects.requireNonNull(byName.get(name)).stream()
                .limit(clients)
                .mapToDouble(metric -> metric.get() instanceof Number number ? number.doubleValue() : Double.NaN)
                .filter(Double::isFinite);
    }
}
