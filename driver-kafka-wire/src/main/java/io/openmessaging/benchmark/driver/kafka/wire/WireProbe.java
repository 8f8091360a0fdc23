package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.client.ClientEvents;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reports what a worker's wire clients met, and says how the results are to be read. Thread-safe. */
final class WireProbe implements Probe {
    private static final Metric DISTINCT =
            Metric.of("wire.distinctPayloads", "msg", Better.NEITHER, "distinct payloads");
    static final Metric RETRIES = Metric.of("wire.retries", "batches", Better.LOWER, "retried batches");
    static final Metric PRODUCERS_HELD = Metric.of("wire.produceThrottleMs", "ms", Better.LOWER, "producer throttling");
    static final Metric CONSUMERS_HELD = Metric.of("wire.fetchThrottleMs", "ms", Better.LOWER, "consumer throttling");
    final ClientEvents events = new ClientEvents();

    private volatile @Nullable BatchSource source;

    WireProbe() {
        List.of(RETRIES, PRODUCERS_HELD, CONSUMERS_HELD).forEach(metric -> events.count(metric, 0));
    }

    void watch(BatchSource sent) {
        source = sent;
    }

    @Override
    public String name() {
        return "kafka-wire";
    }

    @Override
    public void sample(MetricSink sink) {
        events.drainTo(sink);
        BatchSource sent = source;
        if (sent != null) {
            sink.gauge(DISTINCT, (double) sent.distinctPayloads());
        }
    }

    @Override
    public Map<String, String> facts() {
        return Map.of(
                NOTE, "The wire driver's results describe the broker, not what an application's client would see.");
    }
}
