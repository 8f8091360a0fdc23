package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.client.ClientProbe;
import io.openmessaging.benchmark.driver.kafka.part.ClientPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientNetwork;
import io.openmessaging.benchmark.driver.kafka.wire.network.OpenFiles;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.FetchedRecords;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics.Start;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.capability.Capability;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Producers and consumers that handle whole record batches, to find a broker's limit from few hosts. */
public final class WireClient implements ClientPart {
    private static final String CONNECTIONS = "connections";
    private static final AtomicInteger UNNAMED = new AtomicInteger();

    private final WireProbe probe = new WireProbe();
    private @Nullable WireProducers producers;
    private @Nullable ClientNetwork consumers;

    @Override
    public boolean isChosenBy(Settings file) {
        return new KafkaDriverFile(file).usesClient("wire");
    }

    @Override
    public List<Problem> validate(KafkaDriverFile file) {
        return WireValidation.validate(file.settings());
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.HEADERS, Capability.TOMBSTONES);
    }

    /** How many brokers each client needs is known only once the topics exist. */
    @Override
    public List<Check> preflight(KafkaDriverFile file, Demand demand, List<Check> earlier) {
        return OpenFiles.shortage((long) demand.producers() + demand.consumers()).stream()
                .map(words -> Check.fail(CONNECTIONS, words))
                .toList();
    }

    /** Refuses again, for a coordinator that validates nothing. */
    @Override
    public void open(KafkaDriverFile file) {
        validate(file).stream().findFirst().ifPresent(problem -> {
            throw new BenchmarkException(problem.key() + ": " + problem.message());
        });
    }

    @Override
    public BenchmarkProducer producer(KafkaSession session, BenchmarkDriver.ProducerInfo wanted) {
        Map<String, String> placed =
                session.traffic().placeProducer(session.file().producerProperties(), wanted.topic());
        WireProducer producer = KafkaClients.create(
                "wire producer",
                placed,
                properties -> producers(session, properties)
                        .open(wanted.topic(), placed.get(ProducerConfig.CLIENT_ID_CONFIG)));
        session.traffic().watchProducer(placed, wanted.topic(), producer);
        return producer;
    }

    /** Producers differ only in their names and racks, so the first one's properties stand for all. */
    private synchronized WireProducers producers(KafkaSession session, Map<String, Object> properties) {
        if (producers == null) {
            properties.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
            properties.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
            producers = new WireProducers(new ProducerConfig(properties), session, probe);
        }
        return producers;
    }

    /** Each has a name of its own, as Kafka's producers have, since quotas can go by it. */
    static String newProducerName() {
        return "wire-producer-" + UNNAMED.incrementAndGet();
    }

    @Override
    public BenchmarkConsumer consumer(
            KafkaSession session, BenchmarkDriver.ConsumerInfo wanted, @Nullable Start start) {
        Seat seat = WireConsumer.seatOf(wanted.consumerCallback());
        String group = wanted.subscriptionName();
        Map<String, String> placed =
                session.traffic().placeConsumer(session.file().consumerProperties(group), group);
        FetchedRecords records = new FetchedRecords(
                OneByOne.unlessBatches(wanted.consumerCallback()),
                session.file()
                        .merged(KafkaDriverFile.PRODUCER)
                        .getOrDefault(ProducerConfig.COMPRESSION_TYPE_CONFIG, "")
                        .strip());
        return KafkaClients.create("wire consumer", placed, properties -> {
            properties.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
            properties.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
            ConsumerConfig config = new ConsumerConfig(properties);
            boolean latest = start == null
                    ? config.getString(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG).equalsIgnoreCase("latest")
                    : start == Start.NEWEST;
            StartOffsets offsets =
                    new StartOffsets(session.topics(), wanted.topic(), latest, start == Start.OLDEST_PAUSED);
            WireConsumer consumer = new WireConsumer(consumers(config), config, seat, records, offsets, probe);
            consumer.open();
            session.traffic().watchConsumer(placed, consumer);
            return consumer;
        });
    }

    private synchronized ClientNetwork consumers(ConsumerConfig config) {
        if (consumers == null) {
            consumers = new ClientNetwork(config);
        }
        return consumers;
    }

    @Override
    public synchronized void close() {
        if (consumers != null) {
            consumers.close();
        }
        if (producers != null) {
            producers.close();
        }
    }

    /** A consumer has its partitions and offsets from the moment that it exists. */
    @Override
    public void awaitConsumers(KafkaSession session, List<Subscription> subscriptions, Duration limit) {}

    @Override
    public List<Probe> probes(KafkaSession session, List<String> topics, boolean lead) {
        return List.of(new ClientProbe().describing(session, lead), probe);
    }

    /** There are no groups to delete. */
    @Override
    public void delete(KafkaSession session, List<String> topics, List<String> subscriptions, Duration limit)
            throws InterruptedException {
        session.topics().delete(topics, List.of(), limit);
    }
}
