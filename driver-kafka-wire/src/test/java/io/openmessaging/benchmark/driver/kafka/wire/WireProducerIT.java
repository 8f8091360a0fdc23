package io.openmessaging.benchmark.driver.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.bookkeeper.stats.NullStatsLogger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireProducerIT {
    private static final int PARTITIONS = 3;
    private static final int SIZE = 100;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<String> KEYS =
            IntStream.range(100, 200).mapToObj(String::valueOf).toList();

    private final KafkaWireDriver driver = new KafkaWireDriver();
    private final String topic = "wire-" + UUID.randomUUID();
    private final long start = System.currentTimeMillis();
    private final AtomicInteger acknowledged = new AtomicInteger();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private BatchProducer producer;
    private int maxMessages;
    private int sent;
    private boolean varied;

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        producer.close();
        driver.delete(List.of(topic), List.of());
        driver.close();
    }

    @ParameterizedTest
    @CsvSource({
        "false, all, 1, none, 20000, false",
        "true, all, 100, none, 20000, false",
        "false, 1, 1, none, 20000, false",
        "false, 0, 1, none, 300000, false",
        "false, all, 1, none, 300000, false",
        "true, all, 1, none, 300000, true",
        "true, all, 1, lz4, 300000, false",
        "false, all, 1, zstd, 20000, true",
        "false, all, 1, snappy, 20000, false",
        "false, all, 1, gzip, 20000, false"
    })
    void aPlainConsumerReadsAllThatItWrote(
            boolean keyed, String acks, String linger, String codec, int batchBytes, boolean whole) throws Exception {
        varied = whole;
        open(
                OneBroker.FILE
                        .withProperty("producerConfig", "acks", acks)
                        .withProperty("producerConfig", "linger.ms", linger)
                        .withProperty("producerConfig", "batch.size", Integer.toString(batchBytes))
                        .withProperty("producerConfig", "compression.type", codec),
                keyed ? KEYS : List.of());
        SplittableRandom random = new SplittableRandom(1);
        for (int batch = 0; batch < 2_000_000 / batchBytes + 20; batch++) {
            send(1 + random.nextInt(maxMessages), Integer.parseInt(linger));
        }
        await().atMost(PATIENCE)
                .untilAtomic(acknowledged, count -> assertThat(count).isEqualTo(sent));

        List<ConsumerRecord<String, byte[]>> records = readAll();
        assertThat(records.stream().mapToInt(WireProducerIT::number).sorted().toArray())
                .isEqualTo(IntStream.range(0, sent).toArray());
        Map<Integer, Integer> latest = new HashMap<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            assertThat(Objects.requireNonNullElse(latest.put(record.partition(), number(record)), -1))
                    .isLessThan(number(record));
            assertThat(record.timestamp())
                    .isEqualTo(ByteBuffer.wrap(record.value()).getLong(Integer.BYTES));
            assertThat(record.value()).hasSize(varied ? variedSize(number(record)) : SIZE);
            assertThat(record.headers()).hasSize(varied ? 1 : 0);
            if (keyed) {
                int hash = Utils.murmur2(record.key().getBytes(StandardCharsets.UTF_8));
                assertThat(record.partition()).isEqualTo(Utils.toPositive(hash) % PARTITIONS);
            }
        }
        assertThat(latest).hasSize(PARTITIONS);
        assertThat(records.stream().map(ConsumerRecord::key).distinct()).hasSize(keyed ? KEYS.size() : 1);
    }

    @Test
    void aBatchThatTheBrokerRefusesFailsAloneAndThoseBehindItArrive() throws Exception {
        open(OneBroker.FILE, List.of());
        Optional<String> key = Optional.of("one partition");
        producer.sendAsync(key, new byte[SIZE]).get();
        CompletableFuture<Void> refused = producer.sendAsync(key, new byte[2 << 20]);
        List<CompletableFuture<Void>> behind = Stream.generate(() -> producer.sendAsync(key, new byte[SIZE]))
                .limit(10)
                .toList();

        assertThatThrownBy(refused::get).hasMessageContaining("RecordTooLarge");
        behind.forEach(CompletableFuture::join);
        sent = 11;
        assertThat(readAll()).hasSize(11);
    }

    @Test
    void manyProducersHaveIdsOfTheirOwnAndShareAFewThreads() throws Exception {
        open(OneBroker.FILE, List.of());
        List<BenchmarkProducer> many = driver.createProducers(IntStream.range(0, 200)
                        .mapToObj(id -> new BenchmarkDriver.ProducerInfo(id, topic))
                        .toList())
                .get();
        many.stream()
                .map(each -> each.sendAsync(Optional.of("one partition"), new byte[SIZE]))
                .toList()
                .forEach(CompletableFuture::join);

        List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
        assertThat(driver.admin().describeProducers(partitions).all().get().values().stream()
                        .flatMap(state -> state.activeProducers().stream())
                        .map(ProducerState::producerId)
                        .distinct())
                .hasSize(200);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("wire-"))
                .hasSizeLessThanOrEqualTo(Runtime.getRuntime().availableProcessors() + 1);
        for (BenchmarkProducer each : many) {
            each.close();
        }
    }

    @Test
    void aQuotaSlowsItDownAndIsReported() throws Exception {
        open(OneBroker.FILE.withProperty("producerConfig", "batch.size", "20000"), List.of());
        Probe probe = driver.probes(List.of(topic), false).stream()
                .filter(WireProbe.class::isInstance)
                .findAny()
                .orElseThrow();
        Throttling throttling = new Throttling();
        setQuota(50_000.0);
        try {
            await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5)).until(() -> {
                send(maxMessages, 0);
                probe.sample(throttling);
                return throttling.millis > 0;
            });
        } finally {
            setQuota(null);
        }
        await().atMost(PATIENCE)
                .untilAtomic(acknowledged, count -> assertThat(count).isEqualTo(sent));
        assertThat(failures).isEmpty();
    }

    private void setQuota(Double bytesPerSecond) throws Exception {
        try (Admin admin = KafkaClients.admin(new KafkaDriverFile(OneBroker.FILE).adminProperties(), PATIENCE)) {
            ClientQuotaEntity everyClient =
                    new ClientQuotaEntity(Collections.singletonMap(ClientQuotaEntity.CLIENT_ID, null));
            admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                            everyClient, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", bytesPerSecond)))))
                    .all()
                    .get();
        }
    }

    private void open(Settings file, List<String> keys) throws Exception {
        driver.initialize(
                Files.writeString(folder.resolve("driver.yaml"), file.toYaml()).toFile(), NullStatsLogger.INSTANCE);
        driver.createTopic(topic, PARTITIONS).get();
        driver.awaitTopics(List.of(topic), PATIENCE);
        producer = (BatchProducer) driver.createProducer(topic).get();
        maxMessages = producer.prepare(
                        new BatchProducer.Content(varied ? List.of() : List.of(new byte[SIZE]), keys, SIZE))
                .maxMessages();
    }

    private void send(int size, int spanMillis) throws InterruptedException {
        assertThat(producer.awaitRoom(size, PATIENCE.toNanos())).isTrue();
        producer.send(new Numbered(sent, size, spanMillis));
        sent += size;
    }

    private List<ConsumerRecord<String, byte[]>> readAll() {
        List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
        try (KafkaConsumer<String, byte[]> consumer = KafkaClients.consumer(
                new KafkaDriverFile(OneBroker.FILE).adminProperties(), new ByteArrayDeserializer())) {
            consumer.assign(IntStream.range(0, PARTITIONS)
                    .mapToObj(partition -> new TopicPartition(topic, partition))
                    .toList());
            consumer.seekToBeginning(consumer.assignment());
            await().atMost(PATIENCE)
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> {
                        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                        return records.size() >= sent;
                    });
            assertThat(consumer.endOffsets(consumer.assignment()).values().stream()
                            .mapToLong(end -> end)
                            .sum())
                    .isEqualTo(sent);
        }
        return records;
    }

    /** Above the mean that the producer is told, so that batches overflow. */
    private static int variedSize(int number) {
        return 20 + number % 300;
    }

    private static int number(ConsumerRecord<String, byte[]> record) {
        return ByteBuffer.wrap(record.value()).getInt();
    }

    /** Stamps each message with its number and its timestamp. */
    private final class Numbered implements OutgoingBatch {
        private final int first;
        private final int size;
        private final int spanMillis;
        private int keys;

        Numbered(int first, int size, int spanMillis) {
            this.first = first;
            this.size = size;
            this.spanMillis = spanMillis;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int nextKey() {
            return (first + keys++) % KEYS.size();
        }

        @Override
        public void stamp(int from, int count, ByteBuffer target, int[] positions) {
            for (int i = 0; i < count; i++) {
                target.putInt(positions[i], first + from + i)
                        .putLong(positions[i] + Integer.BYTES, timestamp(from + i));
            }
        }

        @Override
        public Message make(int message) {
            ByteBuffer payload = ByteBuffer.allocate(variedSize(first + message));
            stamp(message, 1, payload, new int[] {0});
            return new Message(payload.array(), List.of(new MessageHeader("source", new byte[3])));
        }

        @Override
        public long timestamp(int message) {
            return start + (spanMillis + 1L) * message / size;
        }

        @Override
        public void acknowledged(int from, int count) {
            acknowledged.addAndGet(count);
        }

        @Override
        public void failed(int count, Throwable cause) {
            failures.add(cause);
        }
    }

    private static final class Throttling implements MetricSink {
        volatile long millis;

        @Override
        public void count(String name, String unit, long increase) {
            millis += name.equals("wire.produceThrottleMs") ? increase : 0;
        }

        @Override
        public void gauge(String name, String unit, double value) {}

        @Override
        public void time(String name, long nanos) {}

        @Override
        public void error(String activity, String cause, long count) {}
    }
}
