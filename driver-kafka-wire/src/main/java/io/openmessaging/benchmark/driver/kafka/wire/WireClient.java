package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.client.ClientProbe;
import io.openmessaging.benchmark.driver.kafka.part.ClientPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics.Start;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Producers and consumers that handle whole record batches, to find a broker's limit from few hosts. */
public final class WireClient implements ClientPart {
    private final WireProbe probe = new WireProbe();
    private final Map<BatchProducer.Content, BatchSource> sources =
            Collections.synchronizedMap(new IdentityHashMap<>());

    @Override
    public boolean isChosenBy(Settings file) {
        return new KafkaDriverFile(file).usesClient("wire");
    }

    @Override
    public List<Problem> validate(KafkaDriverFile file) {
        return WireValidation.validate(file.settings());
    }

    @Override
    public List<Problem> validate(Demand demand) {
        return demand.variedPayloads() && demand.producers() > 0
                ? List.of(Problem.error(
                        KafkaDriverFile.CLIENT,
                        "the wire driver repeats one batch, so it cannot mix message sizes or send given payloads in turn"
                                + " (messageSizeDistribution, payloadLines, or several from payloadFile);"
                                + " use one size or one payload, or the standard Kafka driver"))
                : List.of();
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
        return KafkaClients.create("wire producer", session.file().producerProperties(), properties -> {
            properties.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
            properties.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
            return WireProducer.open(
                    new ProducerConfig(properties),
                    wanted.topic(),
                    probe.events,
                    (content, rules) ->
                            source(content, rules, session.producers().get()));
        });
    }

    private BatchSource source(BatchProducer.Content content, ProducerRules rules, int producers) {
        return sources.computeIfAbsent(content, unused -> {
            BatchSource source =
                    new BatchSource(content, rules.batchBytes(), rules.linger().toMillis(), producers);
            probe.watch(source);
            return source;
        });
    }

    @Override
    public BenchmarkConsumer consumer(
            KafkaSession session, BenchmarkDriver.ConsumerInfo wanted, @Nullable Start start) {
        Map<String, String> written = session.file().consumerProperties(wanted.subscriptionName());
        return KafkaClients.create("wire consumer", written, properties -> {
            properties.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
            properties.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
            ConsumerConfig config = new ConsumerConfig(properties);
            boolean latest = start == null
                    ? config.getString(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG).equalsIgnoreCase("latest")
                    : start == Start.NEWEST;
            StartOffsets offsets =
                    new StartOffsets(session.topics(), wanted.topic(), latest, start == Start.OLDEST_PAUSED);
            return WireConsumer.open(config, wanted.consumerCallback(), offsets, probe.events);
        });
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
