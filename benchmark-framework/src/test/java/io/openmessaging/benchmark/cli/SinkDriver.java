package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.config.OpaqueDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.bookkeeper.stats.StatsLogger;

/** Acknowledges every message at once, but with {@code reject: true} fails every tenth. For produce-only runs. */
public class SinkDriver extends OpaqueDriver {
    private boolean reject;

    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        reject = Settings.read(file).flag("reject").orElse(false);
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        AtomicLong sent = new AtomicLong();
        return CompletableFuture.completedFuture(new BenchmarkProducer() {
            @Override
            public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
                return reject && sent.incrementAndGet() % 10 == 0
                        ? CompletableFuture.failedFuture(new IOException("planted rejection"))
                        : CompletableFuture.completedFuture(null);
            }

            @Override
            public void close() {}
        });
    }
}
