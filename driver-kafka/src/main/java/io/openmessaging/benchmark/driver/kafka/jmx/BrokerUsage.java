package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.driver.kafka.usage.Racks;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.management.ObjectName;

/** Reads one broker's own counts of {@link Usage}, and sums those of all. They hold every topic, not only the run's. */
final class BrokerUsage {
    private static final String REPLICATED = "replicated";
    private static final String INTERNAL = "internal/";
    /** Followed by the leader's id, a slash and the fetcher's number. */
    private static final String FETCHER = "fetcher/";

    private static final List<String> INTERNAL_TOPICS =
            List.of("__consumer_offsets", "__transaction_state", "__share_group_state");

    private final JmxConnection link;
    private final boolean zoned;
    private final Set<ObjectName> fetchers = new HashSet<>();

    BrokerUsage(JmxConnection link, ClusterView cluster) {
        this.link = link;
        zoned = racks(cluster).areKnown();
    }

    /** Fetchers come and go with leaders. Each counts from zero, so one that a later search finds loses nothing. */
    void read(BrokerReading reading, boolean search) throws IOException {
        reading.put(REPLICATED, meter("ReplicationBytesInPerSec"));
        for (String topic : INTERNAL_TOPICS) {
            reading.put(INTERNAL + topic, meter("BytesInPerSec,topic=" + topic));
        }
        if (zoned && search) {
            fetchers.addAll(link.find("kafka.server:type=replica-fetcher-metrics,broker-id=*,fetcher-id=*"));
        }
        for (ObjectName fetcher : fetchers) {
            reading.put(
                    FETCHER + fetcher.getKeyProperty("broker-id") + "/" + fetcher.getKeyProperty("fetcher-id"),
                    link.numbers(fetcher, "incoming-byte-total", "outgoing-byte-total").values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum(),
                    System.nanoTime());
        }
    }

    private Optional<Double> meter(String name) throws IOException {
        return link.number(JmxConnection.name(BrokerBeans.TOPIC_METRICS + name), "Count");
    }

    /** Takes one interval of every broker. */
    static void report(Collection<BrokerInterval> intervals, ClusterView cluster, MetricSink sink) {
        Racks racks = racks(cluster);
        double received = 0;
        double internal = 0;
        double replicated = 0;
        double crossed = racks.areKnown() ? 0 : Double.NaN;
        for (BrokerInterval broker : intervals) {
            received += broker.increase(BrokerProbe.BYTES_IN).orElse(Double.NaN);
            internal += INTERNAL_TOPICS.stream()
                    .mapToDouble(topic -> grown(broker, INTERNAL + topic))
                    .sum();
            replicated += broker.increase(REPLICATED).orElse(Double.NaN);
            crossed += fetchedFromOtherZones(broker, racks);
        }
        count(sink, Usage.WRITTEN, received - internal);
        count(sink, Usage.DISK, received + replicated);
        count(sink, Usage.CROSS_ZONE_REPLICATE, crossed);
    }

    private static double fetchedFromOtherZones(BrokerInterval broker, Racks racks) {
        List<String> fetchers =
                broker.after().keys().filter(key -> key.startsWith(FETCHER)).toList();
        Optional<String> own = racks.of(broker.id());
        if (own.isEmpty() || (fetchers.isEmpty() && grown(broker, REPLICATED) > 0)) {
            return Double.NaN;
        }
        return fetchers.stream()
                .mapToDouble(key -> racks.of(Integer.parseInt(key.split("/", -1)[1]))
                        .map(zone -> zone.equals(own.get()) ? 0 : grown(broker, key))
                        .orElse(Double.NaN))
                .sum();
    }

    /** A total that fell has started again. */
    private static double grown(BrokerInterval broker, String key) {
        return broker.increase(key)
                .filter(increase -> increase >= 0)
                .or(() -> broker.after().get(key).map(BrokerReading.Value::amount))
                .orElse(0.0);
    }

    private static void count(MetricSink sink, Metric counter, double bytes) {
        if (Double.isNaN(bytes)) {
            sink.count(Usage.gapIn(Usage.ofSystem(counter)), 1);
        } else {
            sink.count(Usage.ofSystem(counter), Math.round(bytes));
        }
    }

    private static Racks racks(ClusterView cluster) {
        Map<Integer, String> racks = new HashMap<>();
        cluster.brokers()
                .forEach(id -> racks.put(
                        id, cluster.brokerConfigs().getOrDefault(id, Map.of()).getOrDefault("broker.rack", "")));
        return new Racks(racks);
    }
}
