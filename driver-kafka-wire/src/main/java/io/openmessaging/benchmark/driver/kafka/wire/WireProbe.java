package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.client.ClientEvents;
import io.openmessaging.benchmark.driver.kafka.client.ClientProbe;
import io.openmessaging.benchmark.driver.kafka.wire.batch.BatchSource;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reports what a worker's wire clients met, and says how the results are to be read. Thread-safe. */
final class WireProbe implements Probe {
    private static final Metric DISTINCT =
            Metric.of("wire.distinctPayloads", "msg", Better.NEITHER, "distinct payloads");
    static final Metric RETRIES = Metric.of("wire.retries", "batches", Better.LOWER, "retried batches");

    final ClientEvents events = new ClientEvents();
    final Throttling producersHeld = new Throttling(
            Metric.of("wire.produceThrottleMs", "ms", Better.LOWER, "producer throttling"), ClientProbe.PRODUCERS_HELD);
    final Throttling consumersHeld = new Throttling(
            Metric.of("wire.fetchThrottleMs", "ms", Better.LOWER, "consumer throttling"), ClientProbe.CONSUMERS_HELD);
    private long batches;
    private long batchBytes;
    private long plainBytes;
    private volatile @Nullable BatchSource source;

    WireProbe() {
        events.count(RETRIES, 0);
    }

    void watch(BatchSource sent) {
        source = sent;
    }

    /** Notes a batch's size, and what it was before any compression. */
    synchronized void made(int bytes, int plain) {
        batches++;
        batchBytes += bytes;
        plainBytes += plain;
    }

    @Override
    public String name() {
        return "kafka-wire";
    }

    @Override
    public void sample(MetricSink sink) {
        events.drainTo(sink);
        producersHeld.drainTo(sink);
        consumersHeld.drainTo(sink);
        drainBatches(sink);
        BatchSource sent = source;
        if (sent != null) {
            sent.distinctPayloads().ifPresent(count -> sink.gauge(DISTINCT, (double) count));
        }
    }

    private synchronized void drainBatches(MetricSink sink) {
        if (batches > 0) {
            sink.mean(ClientProbe.BATCH_BYTES, (double) batchBytes / batches, (double) batches);
            sink.mean(ClientProbe.RATIO, (double) batchBytes / plainBytes, (double) plainBytes);
        }
        batches = 0;
        batchBytes = 0;
        plainBytes = 0;
    }

    @Override
    public Map<String, String> facts() {
        return Map.of(
                NOTE, "The wire driver's results describe the broker, not what an application's client would see.");
    }

    /** Takes the delay that each response names. */
    static final class Throttling implements LongConsumer {
        private final Metric sum;
        private final Metric mean;
        private long millis;
        private long responses;

        Throttling(Metric sum, Metric mean) {
            this.sum = sum;
            this.mean = mean;
        }

        @Override
        public synchronized void accept(long delayMillis) {
            millis += delayMillis;
            responses++;
        }

        synchronized void drainTo(MetricSink sink) {
            sink.count(sum, millis);
            if (responses > 0) {
                sink.gauge(mean, (double) millis / responses);
            }
            millis = 0;
            responses = 0;
        }
    }
}
