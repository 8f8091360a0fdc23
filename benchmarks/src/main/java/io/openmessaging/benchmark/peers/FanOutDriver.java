package io.openmessaging.benchmark.peers;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.stats.StatsLogger;

/** Hands each message to every consumer at once and keeps nothing, which leaves the engine's own memory. */
public final class FanOutDriver implements BenchmarkDriver {
    private final List<ConsumerCallback> consumers = new ArrayList<>();
    private long offset;

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) {}

    @Override
    public String getTopicNamePrefix() {
        return "fan-out";
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return CompletableFuture.completedFuture(new Source());
    }

    @Override
    public synchronized CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        consumers.add(callback);
        return CompletableFuture.completedFuture(() -> {});
    }

    @Override
    public void close() {}

    private synchronized void deliver(byte[] payload) {
        long now = System.currentTimeMillis();
        for (ConsumerCallback consumer : consumers) {
            // With a partition, so that order is checked as it is for Kafka.
            ((PartitionedCallback) consumer).messageReceived(ByteBuffer.wrap(payload), now, 0, offset);
        }
        offset++;
    }

    private final class Source implements BenchmarkProducer {
        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            deliver(payload);
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public void close() {}
    }
}
