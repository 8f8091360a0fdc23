package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Kafka driver, on the transport that its file names. */
public final class SmcKafkaBenchmarkDriver extends KafkaBenchmarkDriver implements Monitored {
    private volatile @Nullable SmcTransport transport;
    private volatile Runnable switchOff = () -> {};
    private volatile boolean hasClients;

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
        SmcTransport chosen = new SmcTransport(settings);
        transport = chosen;
        switchOff = chosen.switchOn();
        super.initialize(settings);
    }

    @Override
    public CompletableFuture<List<BenchmarkProducer>> createProducers(List<ProducerInfo> producers) {
        noteClients(producers);
        return super.createProducers(producers);
    }

    @Override
    public CompletableFuture<List<BenchmarkConsumer>> createConsumers(List<ConsumerInfo> consumers) {
        noteClients(consumers);
        return super.createConsumers(consumers);
    }

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        List<Probe> probes = new ArrayList<>(super.probes(topics, lead));
        // A worker that was dealt no clients has no data connection to vouch for.
        if (hasClients || lead) {
            probes.add(Objects.requireNonNull(transport, "The driver is not initialized")
                    .workerProbe(lead));
        }
        return probes;
    }

    @Override
    public String monitorCheck() {
        return TransportCheck.NAME;
    }

    @Override
    public Probe monitorProbe(Settings file) {
        return new SmcTransport(file).monitorProbe();
    }

    @Override
    public void close() {
        switchOff.run();
        super.close();
    }

    private void noteClients(List<?> clients) {
        if (!clients.isEmpty()) {
            hasClients = true;
        }
    }
}
