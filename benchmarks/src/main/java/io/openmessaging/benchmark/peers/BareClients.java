package io.openmessaging.benchmark.peers;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;

/**
 * The least that a program can do with kafka-clients: no timing, no stamps and no accounting. Runs until it is killed.
 *
 * <pre>
 * produce PROPERTIES TOPIC SIZE
 * consume PROPERTIES TOPIC MESSAGES     reads that many again and again, and prints "time, count" as it goes
 * view    PROPERTIES TOPIC MESSAGES     the same, without copying the payloads
 * both    PROPERTIES TOPIC SIZE RATE
 * </pre>
 */
public final class BareClients {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final long REPORT_NANOS = 100_000_000;

    private final Properties properties;
    private final String topic;

    private BareClients(String file, String topic) throws IOException {
        this.topic = topic;
        properties = Utils.loadProps(file);
    }

    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> die(failure));
        BareClients clients = new BareClients(arguments[1], arguments[2]);
        int number = Integer.parseInt(arguments[3]);
        switch (arguments[0]) {
            case "produce" -> clients.produce(number, 0);
            case "consume", "view" -> {
                while (true) {
                    clients.consume(
                            number,
                            arguments[0].equals("view") ? new ByteBufferDeserializer() : new ByteArrayDeserializer());
                }
            }
            case "both" -> {
                new Thread(() -> clients.consume(Long.MAX_VALUE, new ByteArrayDeserializer())).start();
                clients.produce(number, 1_000_000_000 / Long.parseLong(arguments[4]));
            }
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void produce(int size, long gapNanos) {
        byte[] payload = new byte[size];
        new Random(1).nextBytes(payload);
        Callback outcome = (metadata, failure) -> {
            if (failure != null) {
                die(failure);
            }
        };
        try (Producer<byte[], byte[]> producer =
                new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (long due = System.nanoTime(); ; due += gapNanos) {
                if (gapNanos > 0) {
                    LockSupport.parkNanos(due - System.nanoTime());
                }
                producer.send(new ProducerRecord<>(topic, payload), outcome);
            }
        }
    }

    private void consume(long messages, Deserializer<?> values) {
        try (KafkaConsumer<byte[], ?> consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), values)) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            long reportAt = System.nanoTime();
            for (long count = 0; count < messages; ) {
                count += consumer.poll(POLL).count();
                if (count > 0 && System.nanoTime() - reportAt >= 0) {
                    System.out.println(Instant.now() + ", " + count);
                    reportAt = System.nanoTime() + REPORT_NANOS;
                }
            }
        }
    }

    private static void die(Throwable failure) {
        System.err.println(failure);
        Runtime.getRuntime().halt(1);
    }
}
