package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.stats.StatsLogger;

/** A driver that says nothing of its file, as those built for OMB. It cannot run. */
public class OpaqueDriver implements BenchmarkDriver {
    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        throw new IOException("planted failure");
    }

    @Override
    public String getTopicNamePrefix() {
        return "opaque";
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
