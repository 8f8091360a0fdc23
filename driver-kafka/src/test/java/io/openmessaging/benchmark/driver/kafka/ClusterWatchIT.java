package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.spi.capture.MessageSample;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ClusterWatchIT {
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private final String prefix = "watched-" + UUID.randomUUID() + "-";
    private final Map<String, String> address = Map.of("bootstrap.servers", SharedBroker.ADDRESS);
    private final Admin admin = KafkaClients.admin(address, LIMIT);
    private final List<String> gaps = new ArrayList<>();

    @AfterEach
    void deleteTopics() throws Exception {
        admin.deleteTopics(existing()).all().get();
        admin.close();
    }

    @Test
    void itSeesSizesKeysCodecsMarkersSettingsAndGroups() throws Exception {
        create("keyed", 3, Map.of("cleanup.policy", "compact", "unclean.leader.election.enable", "true"));
        create("marked", 1, Map.of());
        try (var member = consumer("members");
                var loner = consumer("loner");
                var producer = producer(Map.of("compression.type", "zstd"));
                var transactions = producer(Map.of("transactional.id", prefix))) {
            member.subscribe(List.of(prefix + "keyed"));
            await().atMost(LIMIT)
                    .pollInSameThread()
                    .until(() -> member.poll(Duration.ofMillis(50)).isEmpty()
                            && member.assignment().size() == 3);
            transactions.initTransactions();
            producer.send(new ProducerRecord<>(prefix + "keyed", "before the watch", new byte[9000]))
                    .get();
            try (TrafficWatch watch = watch()) {
                watch.positions();
                for (int i = 0; i < 1000; i++) {
                    var record = new ProducerRecord<>(
                            prefix + "keyed", "key-" + (10 + i % 50), i % 10 == 0 ? null : new byte[300]);
                    record.headers().add("trace", new byte[15]);
                    producer.send(record);
                }
                producer.flush();
                for (int i = 0; i < 3; i++) {
                    transactions.beginTransaction();
                    IntStream.range(0, 4)
                            .forEach(n -> transactions.send(new ProducerRecord<>(prefix + "marked", new byte[70])));
                    transactions.commitTransaction();
                }
                loner.commitSync(Map.of(new TopicPartition(prefix + "marked", 0), new OffsetAndMetadata(2)));
                await().atMost(LIMIT)
                        .pollInSameThread()
                        .until(watch::positions, Map.of(prefix + "keyed", 1000L, prefix + "marked", 15L)::equals);

                List<SeenTopic> seen = watch.describe(gaps::add);

                SeenTopic keyed = seen.get(0);
                assertThat(keyed.sample().messages()).isGreaterThan(500);
                assertThat(keyed.sample().sizes().values()).containsExactly(new MessageSample.SizeClass(1, 300));
                assertThat(keyed.sample().tombstoneShare()).isCloseTo(0.1, within(0.02));
                assertThat(keyed.sample().keyRepeats()).hasSize(50);
                assertThat(keyed.sample().meanKeyBytes()).isEqualTo(6);
                assertThat(keyed.sample().meanHeaderBytes()).isEqualTo(20);
                assertThat(keyed.sample().meanStoredBytes()).isBetween(1.0, 150.0);
                assertThat(keyed.driver().section("producerConfig").text("compression.type"))
                        .contains("zstd");
                assertThat(keyed.driver().section("topicConfig").asMap())
                        .containsEntry("cleanup.policy", "compact")
                        .doesNotContainKey("unclean.leader.election.enable");
                assertThat(keyed.groups()).isEqualTo(Map.of(prefix + "members", 1));
                SeenTopic marked = seen.get(1);
                assertThat(marked.messagesPerPosition()).isEqualTo(0.8);
                assertThat(marked.groups()).isEqualTo(Map.of(prefix + "loner", 0));
                assertThat(watch.imitate(List.of(marked), new double[] {10})
                                .driver()
                                .integer("requestsPerTransaction"))
                        .contains(4L);
                assertThat(gaps).anyMatch(gap -> gap.contains("unclean.leader.election.enable"));
            }
        }
    }

    @Test
    void topicsThatComeOrGoAreNamedAndNoneIsCreatedAndUnevenSizesKeepTheirMean() throws Exception {
        create("goes", 1, Map.of());
        create("stays", 2, Map.of());
        try (var producer = producer(Map.of("batch.size", "500"));
                TrafficWatch watch = watch()) {
            assertThat(watch.positions()).hasSize(2);
            admin.deleteTopics(List.of(prefix + "goes")).all().get();
            create("comes", 1, Map.of());
            // More than a sample takes, and batches that do not fit a first read.
            for (int i = 0; i < 1000; i++) {
                producer.send(new ProducerRecord<>(prefix + "stays", i % 2, null, new byte[i % 2 == 0 ? 100 : 39_900]));
            }
            await().atMost(LIMIT).pollInSameThread().until(watch::positions, Map.of(prefix + "stays", 1000L)::equals);

            assertThat(watch.describe(gaps::add))
                    .singleElement()
                    .satisfies(topic ->
                            assertThat(topic.sample().meanPayloadBytes()).isCloseTo(20_000, within(3000.0)));
        }
        assertThat(gaps).anyMatch(gap -> gap.contains(prefix + "comes") && gap.contains(prefix + "goes"));
        assertThat(existing()).containsExactlyInAnyOrder(prefix + "comes", prefix + "stays");
    }

    private TrafficWatch watch() throws InterruptedException {
        return new KafkaBenchmarkDriver().watch(SharedBroker.file(), topic -> topic.startsWith(prefix));
    }

    private void create(String name, int partitions, Map<String, String> config) throws Exception {
        admin.createTopics(List.of(new NewTopic(prefix + name, partitions, (short) 1).configs(config)))
                .all()
                .get();
        new TopicAdmin(admin, new KafkaDriverFile(SharedBroker.file())).awaitLeaders(List.of(prefix + name), LIMIT);
    }

    private List<String> existing() throws Exception {
        return admin.listTopics().names().get().stream()
                .filter(name -> name.startsWith(prefix))
                .toList();
    }

    private KafkaProducer<String, byte[]> producer(Map<String, String> more) {
        Map<String, String> properties = new HashMap<>(address);
        properties.putAll(more);
        return KafkaClients.producer(properties);
    }

    private KafkaConsumer<String, byte[]> consumer(String group) {
        return KafkaClients.consumer(
                Map.of(
                        "bootstrap.servers",
                        SharedBroker.ADDRESS,
                        "group.id",
                        prefix + group,
                        "enable.auto.commit",
                        "false"),
                new ByteArrayDeserializer());
    }
}
