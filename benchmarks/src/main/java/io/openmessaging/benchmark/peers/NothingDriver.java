package io.openmessaging.benchmark.peers;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.ReportsOutcomes;
import java.io.File;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.stats.StatsLogger;

/** Acknowledges each message at once and delivers none, which leaves the engine's own cost of sending. */
public final class NothingDriver implements BenchmarkDriver {
    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) {}

    @Override
    public String getTopicNamePrefix() {
        return "nothing";
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return CompletableFuture.completedFuture(new Sink());
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        return CompletableFuture.failedFuture(new BenchmarkException("nothing is delivered; use no subscriptions"));
    }

    @Override
    public void close() {}

    private static final class Sink implements BenchmarkProducer, CopiesPayload, ReportsOutcomes {
        /** The path that the standard driver takes. */
        @Override
        public void send(Optional<String> key, byte[] payload, Outcomes outcomes, int ticket) {
            outcomes.finished(ticket, null);
        }

        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public void close() {}
    }
}
