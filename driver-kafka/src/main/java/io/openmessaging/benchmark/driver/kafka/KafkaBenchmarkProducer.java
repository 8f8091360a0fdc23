package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.ReportsOutcomes;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import io.openmessaging.benchmark.spi.capability.PartitionedOutcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Sends to one topic through a Kafka producer, which it owns. */
public class KafkaBenchmarkProducer implements BenchmarkProducer, HeaderProducer {
    private static final Duration FLUSH_LIMIT = Duration.ofSeconds(2);

    private final Producer<String, byte[]> producer;
    private final String topic;

    public KafkaBenchmarkProducer(Producer<String, byte[]> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    /** A producer that has the topic's metadata, so that its first send does not wait for it. */
    public static KafkaBenchmarkProducer open(
            Producer<String, byte[]> client, Map<String, String> properties, String topic) {
        // The client copies a value into its batch within send, but plug-ins are handed the array itself.
        boolean copies = Stream.of("interceptor.classes", "partitioner.class")
                .allMatch(name -> properties.getOrDefault(name, "").isEmpty());
        KafkaBenchmarkProducer producer =
                copies ? new Copying(client, topic) : new KafkaBenchmarkProducer(client, topic);
        try {
            // max.block.ms may be shorter than a first connection takes.
            Background.retryingTimeouts(() -> client.partitionsFor(topic));
            return producer;
        } catch (RuntimeException e) {
            producer.close();
            throw BenchmarkException.because("A producer found no metadata for " + topic, e);
        }
    }

    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
        return sendAsync(key, payload, List.of());
    }

    @Override
    public CompletableFuture<Void> sendAsync(
            Optional<String> key, byte @Nullable [] payload, List<MessageHeader> headers) {
        Acknowledgement acknowledgement = new Acknowledgement();
        try {
            ProducerRecord<String, byte[]> message = message(key, payload);
            for (int i = 0; i < headers.size(); i++) {
                message.headers().add(headers.get(i).name(), headers.get(i).value());
            }
            send(message, acknowledgement);
        } catch (RuntimeException e) {
            acknowledgement.completeExceptionally(e);
        }
        return acknowledgement;
    }

    private ProducerRecord<String, byte[]> message(Optional<String> key, byte @Nullable [] payload) {
        return new ProducerRecord<>(topic, key.orElse(null), payload);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void send(ProducerRecord<String, byte[]> message, Callback callback) {
        producer.send(message, callback);
    }

    /** Sends that are still unacknowledged after a short wait fail. */
    @Override
    public void close() {
        Background.close("kafka-producer", () -> producer.close(FLUSH_LIMIT));
    }

    /** Some clients give no metadata with a failure. */
    public static int partitionIn(@Nullable RecordMetadata metadata) {
        return metadata == null ? PartitionedOutcome.UNKNOWN : metadata.partition();
    }

    /** Future and callback in one, which saves an object per message. */
    private static final class Acknowledgement extends PartitionedOutcome implements Callback {
        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception failure) {
            sentTo(partitionIn(metadata));
            if (failure == null) {
                complete(null);
            } else {
                completeExceptionally(failure);
            }
        }
    }

    private record Ticket(ReportsOutcomes.Outcomes outcomes, int ticket) implements Callback {
        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception failure) {
            outcomes.finished(ticket, partitionIn(metadata), failure);
        }
    }

    /** The quick path is not in the public class, whose subclasses may override {@code sendAsync}. */
    private static final class Copying extends KafkaBenchmarkProducer implements CopiesPayload, ReportsOutcomes {
        Copying(Producer<String, byte[]> producer, String topic) {
            super(producer, topic);
        }

        @Override
        public void send(Optional<String> key, byte[] payload, Outcomes outcomes, int ticket) {
            super.send(super.message(key, payload), new Ticket(outcomes, ticket));
        }
    }
}
