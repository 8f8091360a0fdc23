package io.openmessaging.benchmark.peers;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** The least that a program can do with kafka-clients for a {@link ClientJob}: no timing, no stamps, no accounting. */
public final class BareClients {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final long MILLI = 1_000_000;
    /** Flat out, the clock is read once for so many messages. */
    private static final int STRIDE = 64;

    private static final Callback OUTCOME = (metadata, failure) -> {
        if (failure != null) {
            ClientJob.die(failure);
        }
    };

    private final ClientJob job;
    private final byte[][] payloads;
    private final byte[][] keys;
    private final @Nullable Producer<byte[], byte[]> producer;
    private final AtomicLong received = new AtomicLong();
    private long sent;
    private int nextPayload;
    private int nextKey;

    private BareClients(ClientJob job) throws IOException {
        this.job = job;
        byte[] all = Files.readAllBytes(Path.of(job.payloads()));
        payloads = new byte[all.length / job.size()][];
        Arrays.setAll(payloads, i -> Arrays.copyOfRange(all, i * job.size(), (i + 1) * job.size()));
        keys = job.keys().isEmpty()
                ? new byte[1][]
                : Files.readAllLines(Path.of(job.keys())).stream()
                        .map(key -> key.getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new);
        producer = job.sends()
                ? new KafkaProducer<>(
                        with(job.producerProperties()), new ByteArraySerializer(), new ByteArraySerializer())
                : null;
    }

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> ClientJob.die(failure));
        BareClients clients = new BareClients(ClientJob.fromEnvironment());
        if (clients.job.reads()) {
            new Thread(clients::read).start();
        }
        ClientJob.serve("kafka-clients " + KafkaClients.version(), clients::turn);
    }

    private Map<String, Object> with(Map<String, String> own) {
        Map<String, Object> properties = new HashMap<>(job.commonProperties());
        properties.putAll(own);
        return properties;
    }

    private long turn(long amount) throws InterruptedException {
        if (producer != null) {
            sendFor(producer, amount * MILLI);
        }
        long goal = producer == null ? amount : sent;
        while (job.reads() && received.get() < goal) {
            Thread.sleep(5);
        }
        return job.reads() ? received.get() : sent;
    }

    /** At a fixed rate it wakes once a millisecond, which is the cheapest way to keep one. */
    private void sendFor(Producer<byte[], byte[]> client, long nanos) {
        long start = System.nanoTime();
        for (long tick = 1; job.rate() == 0 ? System.nanoTime() - start < nanos : tick * MILLI <= nanos; tick++) {
            if (job.rate() > 0) {
                LockSupport.parkNanos(start + tick * MILLI - System.nanoTime());
            }
            send(client, job.rate() == 0 ? STRIDE : job.rate() / 1000);
        }
        client.flush();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void send(Producer<byte[], byte[]> client, int count) {
        for (int i = 0; i < count; i++) {
            client.send(new ProducerRecord<>(job.topic(), keys[nextKey], payloads[nextPayload]), OUTCOME);
            nextKey = nextKey + 1 == keys.length ? 0 : nextKey + 1;
            nextPayload = nextPayload + 1 == payloads.length ? 0 : nextPayload + 1;
        }
        sent += count;
    }

    /** Buffers are views of the fetched batch, so no payload is copied. */
    private void read() {
        Map<String, Object> properties = with(job.consumerProperties());
        properties.putAll(ClientJob.longPolls());
        try (KafkaConsumer<ByteBuffer, ByteBuffer> consumer =
                new KafkaConsumer<>(properties, new ByteBufferDeserializer(), new ByteBufferDeserializer())) {
            consumer.assign(consumer.partitionsFor(job.topic()).stream()
                    .map(partition -> new TopicPartition(job.topic(), partition.partition()))
                    .toList());
            while (true) {
                received.addAndGet(consumer.poll(POLL).count());
            }
        }
    }
}
