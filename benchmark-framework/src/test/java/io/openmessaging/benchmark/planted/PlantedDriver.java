package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.stats.StatsLogger;

/** The driver of a {@link PlantedSystem} in the same JVM. It keeps the arrays that it is given, as OMB's may. */
public class PlantedDriver implements BenchmarkDriver, CleansUp {
    private PlantedSystem system;

    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        system = PlantedSystem.of(Settings.read(file));
    }

    @Override
    public String getTopicNamePrefix() {
        return "planted";
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        system.topics.add(topic);
        system.partitions = partitions;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        system.openClients.incrementAndGet();
        BenchmarkProducer single = new BenchmarkProducer() {
            @Override
            public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                return system.send(topic, key, payload);
            }

            @Override
            public void close() {
                system.openClients.decrementAndGet();
            }
        };
        return CompletableFuture.completedFuture(system.batching == null ? single : new PlantedBatches(single, system));
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        return CompletableFuture.completedFuture(system.subscribe(topic, subscription, callback));
    }

    @Override
    public void delete(List<String> topics, List<String> subscriptions) {
        topics.forEach(system.topics::remove);
    }

    @Override
    public void close() {}
}
