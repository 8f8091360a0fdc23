package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The installed command captures from a broker with log-ins and ACLs, and replays what it wrote. */
@Tag("long")
class CaptureIT {
    private static final String PRIVATE = "private-5be1";

    private final SecuredBroker broker = SecuredBroker.shared();
    private final String open = broker.address(SecuredBroker.Listener.PLAINTEXT);

    @TempDir
    Path folder;

    @Test
    void itNamesMissingAclsShowsNoContentAndItsReplayLeavesTheTopicsAlone() throws Exception {
        List<String> topics = List.of("seen.readable", "seen.closed");
        broker.admin()
                .createTopics(topics.stream()
                        .map(name -> new NewTopic(name, 2, (short) 1))
                        .toList())
                .all()
                .get();
        broker.admin()
                .createAcls(List.of(
                        allow("seen.readable", AclOperation.READ),
                        allow("seen.readable", AclOperation.DESCRIBE_CONFIGS),
                        allow("seen.closed", AclOperation.DESCRIBE)))
                .all()
                .get();
        Files.writeString(folder.resolve("client.properties"), broker.addScramUser("watcher"));
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        String shown;
        try (var producer = KafkaClients.producer(Map.of("bootstrap.servers", open, "compression.type", "lz4"))) {
            Runnable send = () -> topics.forEach(topic -> {
                var record =
                        new ProducerRecord<>(topic, PRIVATE, PRIVATE.repeat(20).getBytes(StandardCharsets.UTF_8));
                record.headers().add(PRIVATE, record.value());
                producer.send(record);
            });
            timer.scheduleAtFixedRate(send, 0, 20, TimeUnit.MILLISECONDS);
            try (Launch launch = new Launch(
                    folder,
                    "capture -o mine.yaml --duration 3s --command-config client.properties" + " --bootstrap-servers "
                            + broker.address(SecuredBroker.Listener.SASL_PLAINTEXT))) {
                shown = launch.assertExits(0).output();
            } finally {
                timer.shutdown();
                assertThat(timer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
            }
        }
        String file = Files.readString(folder.resolve("mine.yaml"));
        assertThat(shown)
                .contains(
                        "ACL Read on the topics seen.closed,",
                        "ACL DescribeConfigs on the topics seen.closed,",
                        "ACL Describe on the cluster");
        assertThat(file).contains("messageSize: 240\n", "compression.type: lz4", "messageSize: 1024  # guess");
        assertThat(shown + file).doesNotContain(PRIVATE, SecuredBroker.PASSWORD);

        Map<TopicPartition, Long> before = ends(topics);
        try (Launch replay = new Launch(
                folder, "--bootstrap-servers " + open + " --warmup 0 --duration 2s --results out mine.yaml")) {
            assertThat(replay.process().waitFor(Launch.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .isTrue();
            assertThat(replay.results())
                    .as(replay::output)
                    .singleElement()
                    .satisfies(
                            result -> assertThat(result.totals().acknowledged()).isPositive());
        }
        assertThat(ends(topics)).isEqualTo(before);
        broker.admin().deleteTopics(topics).all().get();
    }

    private Map<TopicPartition, Long> ends(List<String> topics) throws Exception {
        return broker
                .admin()
                .listOffsets(topics.stream()
                        .flatMap(topic -> Stream.of(new TopicPartition(topic, 0), new TopicPartition(topic, 1)))
                        .collect(Collectors.toMap(partition -> partition, partition -> OffsetSpec.latest())))
                .all()
                .get()
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, end -> end.getValue().offset()));
    }

    private static AclBinding allow(String topic, AclOperation operation) {
        return new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:watcher", "*", operation, AclPermissionType.ALLOW));
    }
}
