package io.openmessaging.benchmark.peers;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.wire.KafkaWireDriver;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.stats.StatsLogger;

/**
 * The standard driver's consumers, with the wire driver's producers. Kafka's producer in the same JVM would leave its
 * garbage and its queue for the compiler to the consumers, which the peers are spared.
 */
public final class WireFedDriver extends KafkaBenchmarkDriver {
    private final KafkaWireDriver feeder = new KafkaWireDriver();

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) throws IOException {
        super.initialize(configurationFile, statsLogger);
        feeder.initialize(configurationFile, statsLogger);
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        return feeder.createProducers(producers);
    }

    @Override
    public void close() {
        try (feeder) {
            super.close();
        }
    }
}
