package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The installed command against a broker that it did not start, and that holds someone else's topic. */
@Tag("long")
class ExistingClusterIT {
    private static final String SHORT = " --warmup 0 --duration 1s workloads/quickstart.yaml";
    private static final String LONG =
            " -d driver-kafka/kafka-throughput.yaml --warmup 0 --duration 10m workloads/quickstart.yaml";

    private static Service broker;
    private static Admin admin;
    private static String cluster;

    @TempDir
    Path folder;

    private Set<String> topicsBefore;

    @BeforeAll
    static void startBroker(@TempDir Path logs) throws Exception {
        broker = new EmbeddedKafkaProvider()
                .start(
                        Settings.parse(
                                "{brokers: 1, replicationFactor: 1, brokerConfig: 'log.cleaner.backoff.ms=200'}"),
                        logs);
        admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        admin.createTopics(List.of(new NewTopic("orders", 1, (short) 1))).all().get();
        await().until(() -> topics().contains("orders"));
        cluster = "--bootstrap-servers " + broker.address() + " --set driver.replicationFactor=1 ";
    }

    @AfterAll
    static void stopBroker() {
        admin.close();
        broker.close();
    }

    @BeforeEach
    void noteTopics() throws Exception {
        topicsBefore = topics();
    }

    @Test
    void acknowledgedMessagesAreTheBrokersEndOffsetsLessTheProbes() throws Exception {
        try (Launch launch = new Launch(
                folder,
                cluster
                        + "\u2013drivers driver-kafka/kafka-throughput.yaml --keep --set producersPerTopic=2 --set driver.commonConfig.client.id=mine"
                        + SHORT)) {
            RunResult result = launch.assertExits(0).results().get(0);

            String topic = topics().stream()
                    .filter(name -> !topicsBefore.contains(name))
                    .findFirst()
                    .orElseThrow();
            Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, 3)
                    .boxed()
                    .collect(Collectors.toMap(i -> new TopicPartition(topic, i), i -> OffsetSpec.latest()));
            long stored = admin.listOffsets(ends).all().get().values().stream()
                    .mapToLong(end -> end.offset())
                    .sum();
            assertThat(result.totals().acknowledged())
                    .isPositive()
                    .isEqualTo(stored - result.totals().probes());
            assertThat(launch.output()).contains("Aggregated Pub Latency").doesNotContain("ProducerConfig values");
            assertThat(launch.find("quickstart-.*\\.json"))
                    .singleElement()
                    .extracting(Path::getParent)
                    .isEqualTo(folder);
        }
    }

    @Test
    void everyCodecWorksAndOnlyTheRunsOwnTopicsAreDeleted() throws Exception {
        String drivers = Stream.of("gzip", "snappy", "lz4", "zstd")
                .map(codec -> "driver-kafka/kafka-compression-" + codec + ".yaml")
                .collect(Collectors.joining(","));
        try (Launch launch = new Launch(
                folder,
                cluster + "-d " + drivers + " -o out.json --set driver.reset=true --set sampleInterval=250ms"
                        + SHORT)) {
            List<RunResult> results = launch.assertExits(0).results();

            assertThat(results)
                    .hasSize(4)
                    .allSatisfy(run -> assertThat(run.totals().received())
                            .isPositive()
                            .isEqualTo(run.totals().acknowledged()));
            // Hexadecimal text has four bits a byte; one payload repeated would shrink to a tenth.
            assertThat(results)
                    .allSatisfy(run -> assertThat(run.summary().get("producer.compressionRatio"))
                            .isGreaterThan(0.45));
            assertThat(results)
                    .extracting(run -> run.spec().placement().variant())
                    .doesNotHaveDuplicates();
            assertThat(launch.find("out.*\\.json")).hasSize(4);
            await().until(() -> topics().equals(topicsBefore));
            assertThat(launch.temporary()).isEmptyDirectory();
        }
    }

    /** The topic is older than the run, so only the broker can tell that it is compacted. */
    @ParameterizedTest
    @CsvSource({"driver-kafka/kafka-throughput.yaml, latest", "driver-kafka-wire/kafka-wire.yaml, wired-latest"})
    void whatCompactionRemovesFromABacklogIsNotLost(String driver, String topic) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, 2, (short) 1)
                        .configs(Map.of("cleanup.policy", "compact", "segment.ms", "200"))))
                .all()
                .get();
        await().until(() -> topics().contains(topic));
        Files.writeString(folder.resolve("keyed.yaml"), """
                existingTopics: %s
                producersPerTopic: 2
                subscriptionsPerTopic: 1
                messageSize: 1024
                producerRate: 2000
                keyDistributor: RANDOM_NANO
                keyCount: 100
                consumerBacklogSize: 8MiB
                warmupDuration: 0s
                testDuration: 1s
                settleTimeout: 6s
                """.formatted(topic));
        try (Launch launch = new Launch(folder, cluster + "-d " + driver + " keyed.yaml")) {
            RunResult result = launch.assertExits(0).results().get(0);

            assertThat(result.phases()).extracting(Phase::name).containsExactly("build", "drain", "hold");
            assertThat(result.totals().lost()).isZero();
            assertThat(result.totals().superseded())
                    .isPositive()
                    .isEqualTo(result.totals().acknowledged() - result.totals().received());
        }
    }

    @Test
    void aTopicsOwnCodecRefusesOneSampleThoughTheDriverFileNamesNone() throws Exception {
        admin.createTopics(List.of(new NewTopic("packed", 1, (short) 1).configs(Map.of("compression.type", "zstd"))))
                .all()
                .get();
        await().until(() -> topics().contains("packed"));
        Files.writeString(folder.resolve("order.json"), "{\"order\": 1, \"customer\": \"someone\"}");
        Files.writeString(
                folder.resolve("sample.yaml"),
                "{existingTopics: packed, payloadFile: order.json, subscriptionsPerTopic: 1, messageCount: 10}");
        try (Launch launch = new Launch(folder, cluster + "-d driver-kafka/kafka-throughput.yaml sample.yaml")) {
            assertThat(launch.assertExits(1).output()).contains("order.json gives one message");
        }
    }

    /** The last payload is a filler, on a topic of our own. */
    @ParameterizedTest
    @CsvSource({
        "driver-kafka/kafka-throughput.yaml, existingTopics, order.json, header",
        "driver-kafka/kafka-transactions.yaml, newTopics, order.json, header",
        "driver-kafka-wire/kafka-wire.yaml, existingTopics, order.json, header",
        "driver-kafka/kafka-throughput.yaml, existingTopics, payload-100b.data, header",
        "driver-kafka/kafka-throughput.yaml, newTopics, payload-100b.data, payload"
    })
    void aUsersPayloadReachesTheTopicUnchanged(String driver, String key, String file, String stampIn)
            throws Exception {
        String topic = "payloads-" + topicsBefore.size();
        if (key.equals("existingTopics")) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
            await().until(() -> topics().contains(topic));
        }
        byte[] payload = file.equals("order.json")
                ? "{\"order\": 1, \"customer\": \"someone\"}".getBytes(StandardCharsets.UTF_8)
                : Files.readAllBytes(Installation.home().resolve("payload").resolve(file));
        Files.write(folder.resolve(file), payload);
        Files.writeString(
                folder.resolve("given.yaml"),
                "{%s: %s, payloadFile: %s, subscriptionsPerTopic: 1, messageCount: 50, sampleInterval: 250ms}"
                        .formatted(key, topic, file));
        try (Launch launch = new Launch(folder, cluster + "--keep -d " + driver + " given.yaml");
                KafkaConsumer<byte[], byte[]> reader = new KafkaConsumer<>(
                        Map.of("bootstrap.servers", broker.address(), "auto.offset.reset", "earliest"),
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer())) {
            RunResult result = launch.assertExits(0).results().get(0);
            List<byte[]> stored = new ArrayList<>();
            reader.assign(List.of(new TopicPartition(topic, 0)));
            await().pollInSameThread().until(() -> {
                reader.poll(Duration.ofMillis(100)).forEach(record -> stored.add(record.value()));
                return stored.size() == 50 + result.totals().probes();
            });

            assertThat(stored).allMatch(value -> Arrays.equals(value, payload) != stampIn.equals("payload"));
            assertThat(result.totals().received()).isEqualTo(50);
            assertThat(result.totals().stamped()).isTrue();
            assertThat(result.summary()).containsEntry("publish.bytes", 50.0 * payload.length);
            assertThat(result.figure("publish.headerBytes").orElse(0.0))
                    .isEqualTo(stampIn.equals("header") ? 50 * 33 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"driver-kafka/kafka-throughput.yaml, lines", "driver-kafka/kafka-transactions.yaml, transacted-lines"})
    void aStockConsumerReadsAUsersLinesHeadersAndTombstones(String driver, String topic) throws Exception {
        List<String> lines = List.of("{\"order\": 1}", "{\"order\": 2, \"city\": \"Zürich\"} ", "[3]");
        Files.write(folder.resolve("orders.jsonl"), lines);
        Files.writeString(folder.resolve("lines.yaml"), """
        newTopics: %s
        payloadLines: orders.jsonl
        headers: {source: checkout}
        keyDistributor: ZIPF
        keySize: 36
        tombstoneRatio: 0.2
        subscriptionsPerTopic: 1
        messageCount: 100
        sampleInterval: 250ms
        """.formatted(topic));
        try (Launch launch = new Launch(
                        folder,
                        cluster + "--keep --set driver.topicConfig.cleanup.policy=compact -d " + driver
                                + " lines.yaml");
                KafkaConsumer<String, String> reader = new KafkaConsumer<>(
                        Map.of("bootstrap.servers", broker.address(), "auto.offset.reset", "earliest"),
                        new StringDeserializer(),
                        new StringDeserializer())) {
            RunResult result = launch.assertExits(0).results().get(0);
            int probes = (int) result.totals().probes();
            List<ConsumerRecord<String, String>> stored = new ArrayList<>();
            reader.assign(List.of(new TopicPartition(topic, 0)));
            await().pollInSameThread().until(() -> {
                reader.poll(Duration.ofMillis(100)).forEach(stored::add);
                return stored.size() == 100 + probes;
            });

            for (int i = 0; i < 100; i++) {
                ConsumerRecord<String, String> record = stored.get(probes + i);
                assertThat(record.value()).isIn(lines.get(i % lines.size()), null);
                assertThat(record.key()).hasSize(36);
                assertThat(record.headers().lastHeader("source").value())
                        .asString()
                        .isEqualTo("checkout");
            }
            assertThat(result.summary().get("publish.tombstones")).isEqualTo((double)
                    stored.stream().filter(record -> record.value() == null).count());
            assertThat(result.check("delivery").orElseThrow().detail()).contains("all 100", "whole and once, in order");
        }
    }

    @Test
    void aBacklogAndAPrefillAreReadBackWhole() throws Exception {
        Files.writeString(
                folder.resolve("backlog.yaml"),
                "{messageSize: 1024, subscriptionsPerTopic: 2, producerRate: 2000, consumerBacklogSizeGB: 0.002, warmupDuration: 0, testDuration: 500ms}");
        Files.writeString(
                folder.resolve("prefill.yaml"),
                "{messageSize: 1024, partitionsPerTopic: 4, producersPerTopic: 0, subscriptionsPerTopic: 1, consumerPerSubscription: 2, prefill: 5MiB, sampleInterval: 500ms}");
        try (Launch launch =
                new Launch(folder, cluster + "-d driver-kafka/kafka-throughput.yaml backlog.yaml prefill.yaml")) {
            List<RunResult> results = launch.assertExits(0).results();

            assertThat(results.get(0).phases()).extracting(Phase::name).containsExactly("build", "drain", "hold");
            assertThat(results.get(0).totals().received())
                    .isEqualTo(2 * results.get(0).totals().acknowledged());
            assertThat(results.get(1).summary())
                    .containsEntry("consume.messages", 5120.0)
                    .containsKey("drain.MiBps");
        }
    }

    @ParameterizedTest
    @CsvSource({"driver-kafka/kafka-throughput.yaml, corpus", "driver-kafka-wire/kafka-wire.yaml, wired"})
    void aTopicThatWasFilledOnceIsReadAgainAndWrittenToButNeverDeleted(String driver, String topic) throws Exception {
        String run = cluster + "-d " + driver + " --set sampleInterval=500ms ";
        Files.writeString(
                folder.resolve("1-fill.yaml"),
                "{newTopics: " + topic
                        + ", partitionsPerTopic: 2, messageSize: 100, messageCount: 3000, subscriptionsPerTopic: 0}");
        Files.writeString(
                folder.resolve("2-read.yaml"),
                "{existingTopics: " + topic
                        + ", producersPerTopic: 0, subscriptionsPerTopic: 2, consumerPerSubscription: 2, figuresPerPartition: true}");
        Files.writeString(
                folder.resolve("3-live.yaml"),
                "{existingTopics: " + topic + ", messageSize: 100, subscriptionsPerTopic: 1, messageCount: 500}");
        Files.writeString(
                folder.resolve("4-missing.yaml"),
                "{existingTopics: nope, messageSize: 100, subscriptionsPerTopic: 1, messageCount: 500}");
        try (Launch fill = new Launch(folder, run + "--results a --keep 1-fill.yaml")) {
            fill.assertExits(0);
        }
        try (Launch launch = new Launch(folder, run + "--results b 2-read.yaml 3-live.yaml 4-missing.yaml")) {
            List<RunResult> results = launch.assertExits(1).results();

            assertThat(results.get(1).summary())
                    .containsEntry("consume.messages@group-1", 3000.0)
                    .containsEntry("consume.messages@group-2", 3000.0)
                    .hasKeySatisfying(new org.assertj.core.api.Condition<>(
                            name -> name.startsWith("consume.MiBps@topic-0/partition-"), "a partition's figure"));
            assertThat(results.get(2).totals().received()).isEqualTo(500);
            assertThat(results.get(2).totals().foreign()).isZero();
            assertThat(results.get(3).failure()).contains("do not exist: nope");
            assertThat(topics()).contains(topic).doesNotContain("nope");
        }
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalKeepsTheSamplesAndRemovesTheTopic(String signal, int status) throws Exception {
        try (Launch launch = new Launch(folder, cluster + LONG)) {
            double measured = launch.awaitMeasured(1).summary().get("publish.count");
            new ProcessBuilder(
                            "sh",
                            "-c",
                            "kill -" + signal + " " + launch.process().pid())
                    .start()
                    .waitFor();

            RunResult result = launch.assertExits(status).results().get(0);
            assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
            assertThat(result.summary().get("publish.count")).isGreaterThanOrEqualTo(measured);
            assertThat(launch.find("quickstart-.*\\.json")).hasSize(1);
            await().until(() -> topics().equals(topicsBefore));
        }
    }

    @Test
    void tooFewBrokersStopTheCommandBeforeAnythingIsCreated() throws Exception {
        try (Launch launch = new Launch(folder, "--bootstrap-servers " + broker.address() + LONG)) {
            assertThat(launch.assertExits(2).output()).contains("replicationFactor");
            assertThat(launch.results()).isEmpty();
            assertThat(topics()).isEqualTo(topicsBefore);
        }
    }

    private static Set<String> topics() throws Exception {
        return admin.listTopics().names().get();
    }
}
