package io.openmessaging.benchmark.driver.kafka.usage;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/**
 * The counters of one of Kafka's own clients. It adds those of a connection on first use, keeps them over reconnections
 * and drops them when it closes, so they are looked for again and again, and then held.
 */
public final class NodeMetrics implements ClientCounters {
    private static final Set<String> SOCKET_TOTALS = Set.of("incoming-byte-total", "outgoing-byte-total");
    private static final String NODE = "node-id";
    /** A search is due at once when the number of metrics changes, but one may come just as another goes. */
    private static final int SEARCH_EVERY = 20;

    private final Map<MetricName, ? extends Metric> live;
    private final Map<MetricName, Metric> sockets = new HashMap<>();
    private final Map<MetricName, Metric> batches = new HashMap<>();
    private int searchedAtSize = -1;
    private long readings;

    /** Takes what the client's {@code metrics()} returns, which is a view. */
    public NodeMetrics(Map<MetricName, ? extends Metric> live) {
        this.live = live;
    }

    @Override
    public Map<Integer, Long> exchanged() {
        search();
        Map<Integer, Long> byBroker = new HashMap<>();
        sockets.forEach((name, metric) -> byBroker.merge(broker(name), total(metric), Long::sum));
        return byBroker;
    }

    @Override
    public long written() {
        search();
        return batches.values().stream().mapToLong(NodeMetrics::total).sum();
    }

    private void search() {
        int size = live.size();
        if (size != searchedAtSize || ++readings % SEARCH_EVERY == 0) {
            searchedAtSize = size;
            live.forEach((name, metric) -> {
                if (SOCKET_TOTALS.contains(name.name()) && name.tags().containsKey(NODE)) {
                    sockets.put(name, metric);
                } else if (name.name().equals("byte-total") && name.group().equals("producer-topic-metrics")) {
                    batches.put(name, metric);
                }
            });
        }
    }

    /** A group's coordinator has a connection of its own, {@code node-+2} beside {@code node-2}. */
    private static int broker(MetricName name) {
        return Integer.parseInt(name.tags().getOrDefault(NODE, "").substring("node-".length()));
    }

    private static long total(Metric metric) {
        return ((Number) metric.metricValue()).longValue();
    }
}
