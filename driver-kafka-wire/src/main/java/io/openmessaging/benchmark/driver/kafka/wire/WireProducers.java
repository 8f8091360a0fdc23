package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.wire.batch.BatchLimits;
import io.openmessaging.benchmark.driver.kafka.wire.batch.BatchMemory;
import io.openmessaging.benchmark.driver.kafka.wire.batch.BatchSource;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientNetwork;
import io.openmessaging.benchmark.driver.kafka.wire.network.EventLoop;
import io.openmessaging.benchmark.driver.kafka.wire.network.OpenFiles;
import io.openmessaging.benchmark.driver.kafka.wire.network.TopicLeaders;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.Codec;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** What a worker's producers share: at most one thread a core, the metadata and the buffers. Thread-safe. */
final class WireProducers implements AutoCloseable {
    /** Copying more than this into a socket takes longer than waking the loop for it. */
    private static final int OWN_WRITE_BYTES = 128 << 10;

    final ProducerRules rules;
    final WireProbe probe;
    final int ownWriteBytes;
    private final KafkaSession session;
    private final Codec codec;
    private final ClientNetwork network;
    private final List<EventLoop> loops = new ArrayList<>();
    private final IdentityHashMap<BatchProducer.Content, BatchSource> sources = new IdentityHashMap<>();
    private int opened;

    WireProducers(ProducerConfig config, KafkaSession session, WireProbe probe) {
        this.session = session;
        this.probe = probe;
        rules = ProducerRules.of(config);
        codec = Codec.of(config);
        network = new ClientNetwork(config);
        // Kafka's channels are for one thread.
        ownWriteBytes = network.isSecure() ? 0 : OWN_WRITE_BYTES;
    }

    WireProducer open(String topic, @Nullable String clientId) {
        TopicLeaders leaders = network.topic(topic);
        int number;
        EventLoop loop;
        synchronized (this) {
            number = opened++;
            if (number == 0) {
                OpenFiles.shortage(session.producers().get() * leaders.brokers())
                        .ifPresent(words -> {
                            throw new BenchmarkException(words);
                        });
            }
            if (loops.size() < Runtime.getRuntime().availableProcessors()) {
                loops.add(new EventLoop("wire-producers-" + loops.size()));
            }
            loop = loops.get(number % loops.size());
        }
        String id = clientId == null || clientId.isEmpty() ? WireClient.newProducerName() : clientId;
        WireProducer producer = new WireProducer(
                this, client -> new ClientConnections(network, leaders, loop, id, rules.maxInFlight(), client));
        producer.open();
        return producer;
    }

    synchronized BatchSource source(BatchProducer.Content content) {
        return sources.computeIfAbsent(content, unused -> {
            BatchLimits limits = new BatchLimits(
                    rules.batchBytes(), rules.linger().toMillis(), rules.bufferBytes(), Math.max(1, opened));
            BatchSource source =
                    new BatchSource(content, limits, codec, network.isSecure() ? BatchMemory.HEAP : BatchMemory.DIRECT);
            probe.watch(source);
            return source;
        });
    }

    @Override
    public synchronized void close() {
        network.close();
        loops.forEach(EventLoop::close);
    }
}
