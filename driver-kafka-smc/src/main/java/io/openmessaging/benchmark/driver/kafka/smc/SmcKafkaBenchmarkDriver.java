package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver.ConsumerInfo;
import io.openmessaging.benchmark.driver.BenchmarkDriver.ProducerInfo;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The Kafka driver, on the transport that its file names. */
public final class SmcKafkaBenchmarkDriver extends KafkaBenchmarkDriver implements SmcDriver {
    private final SmcSession session = new SmcSession();

    @Override
    public List<Key> keys() {
        return Stream.concat(super.keys().stream(), SmcTransport.KEYS.stream()).toList();
    }

    @Override
    public List<Check> preflight(Settings file, Demand demand) {
        return new SmcTransport(file).preflight(() -> super.preflight(file, demand));
    }

    @Override
    public Settings embed(Settings file, Demand demand, Services services) {
        return super.embed(
                file, demand, (kind, request) -> services.start(kind, new SmcTransport(file).forBrokers(request)));
    }

    @Override
    public void initialize(Settings settings) {
        session.open(settings);
        super.initialize(settings);
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        return super.createProducers(session.noting(producers));
    }

    @Override
    public CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        return super.createConsumers(session.noting(consumers));
    }

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        return session.beside(super.probes(topics, lead), lead);
    }

    @Override
    public void close() {
        session.close();
        super.close();
    }
}
