package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.client.ConsumerEvents;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reports what a worker's wire clients met, and says how the results are to be read. Thread-safe. */
final class WireProbe implements Probe {
    private static final Metric DISTINCT =
            Metric.of("wire.distinctPayloads", "msg", Better.NEITHER, "distinct payloads");
    private static final Metric RETRIES = Metric.of("wire.retries", "batches", Better.LOWER, "retried batches");
    private static final Metric PRODUCERS_HELD =
            Metric.of("wire.produceThrottleMs", "ms", Better.LOWER, "producer throttling");
    private static final Metric CONSUMERS_HELD =
            Metric.of("wire.fetchThrottleMs", "ms", Better.LOWER, "consumer throttling");
    private final ConsumerEvents events = new ConsumerEvents();
    private final AtomicLong retries = new AtomicLong();
    private final AtomicLong produceThrottleMillis = new AtomicLong();
    private final AtomicLong fetchThrottleMillis = new AtomicLong();
    private volatile @Nullable BatchSource source;

    void watch(BatchSource sent) {
        source = sent;
    }

    void retried() {
        retries.incrementAndGet();
    }

    void produceThrottled(long millis) {
        produceThrottleMillis.addAndGet(millis);
    }

    void fetchThrottled(long millis) {
        fetchThrottleMillis.addAndGet(millis);
    }

    void failed(String activity, Throwable cause) {
        events.failed(activity, cause);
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
        sink.count(RETRIES, retries.getAndSet(0));
        sink.count(PRODUCERS_HELD, produceThrottleMillis.getAndSet(0));
        sink.count(CONSUMERS_HELD, fetchThrottleMillis.getAndSet(0));
    }

    @Override
    public Map<String, String> facts() {
        return Map.of(
                NOTE, "The wire driver's results describe the broker, not what an application's client would see.");
    }
}
