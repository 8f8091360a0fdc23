package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.OpaqueDriver;
import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.stats.StatsLogger;

/** Keeps every message on the heap, and tells no preflight. Its topics are folders in the one that {@code topics} names. */
public final class HoardingDriver extends OpaqueDriver implements CleansUp {
    private final List<byte[]> hoard = new ArrayList<>();
    private String folder;
    private volatile ConsumerCallback consumer;

    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        folder = Settings.read(file).text("topics").orElseThrow();
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return new File(folder, topic).mkdirs()
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.failedFuture(new IOException("cannot create " + topic));
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return CompletableFuture.completedFuture(new BenchmarkProducer() {
            @Override
            public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                hoard.add(payload);
                consumer.messageReceived(payload, System.currentTimeMillis());
                return CompletableFuture.completedFuture(null);
            }

            @Override
            public void close() {}
        });
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        consumer = callback;
        return CompletableFuture.completedFuture(() -> {});
    }

    @Override
    public void delete(List<String> topics, List<String> subscriptions) {
        topics.forEach(topic -> new File(folder, topic).delete());
    }
}
