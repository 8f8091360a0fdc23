package com.example.filelog;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.bookkeeper.stats.StatsLogger;

/** Benchmarks a toy system in this process, where a topic is a temporary file. */
public final class FileLogDriver implements BenchmarkDriver, Configurable {
    private final Map<String, FileLog> topics = new ConcurrentHashMap<>();
    private boolean sync;

    /** With these, a misspelt key or a wrong value is reported with its line before anything runs. */
    @Override
    public List<Key> keys() {
        return List.of(Key.of("sync", Key.Type.FLAG, "Whether to force each message to the disk"));
    }

    @Override
    public List<Problem> validate(Settings file, Demand demand) {
        return demand.partitionsPerTopic() == 1
                ? List.of()
                : List.of(Problem.error("driverClass", "a file log has one partition; set partitionsPerTopic: 1"));
    }

    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        sync = Settings.read(file).flag("sync").orElse(false);
    }

    @Override
    public String getTopicNamePrefix() {
        return "log";
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        try {
            topics.put(topic, new FileLog(sync));
            return CompletableFuture.completedFuture(null);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return CompletableFuture.completedFuture(new FileLogProducer(topics.get(topic)));
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        return CompletableFuture.completedFuture(
                new FileLogConsumer(topics.get(topic).cursor(subscription), callback));
    }

    @Override
    public void close() throws IOException {
        for (FileLog log : topics.values()) {
            log.close();
        }
    }
}
