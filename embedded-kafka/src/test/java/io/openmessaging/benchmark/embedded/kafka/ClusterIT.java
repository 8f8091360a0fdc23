package io.openmessaging.benchmark.embedded.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterIT {
    private static final Duration LIMIT = Duration.ofSeconds(90);

    private final ServiceProvider provider =
            ServiceLoader.load(ServiceProvider.class).findFirst().orElseThrow();

    @TempDir
    Path logs;

    @TempDir
    Path data;

    @AfterEach
    void nothingIsLeft() {
        assertThat(ProcessHandle.current().descendants()).isEmpty();
        assertThat(data).isEmptyDirectory();
    }

    @Test
    void threeBrokersReplicateAndADeadOneIsNamed(@TempDir Path other) throws Exception {
        Path second = Files.createDirectory(other.resolve("second disk"));
        Path foreign = Files.writeString(second.resolve("keep.txt"), "not ours");
        Settings request = request("num.io.threads=3\nmy.plugin.setting=1")
                .with("replicationFactor", 3)
                .with("heap", "300M")
                .with("logDirs", List.of(data.toString(), second.toString()));

        try (Service kafka = provider.start(request, logs);
                Admin admin = Admin.create(client(kafka))) {
            assertThat(admin.describeCluster().nodes().get())
                    .extracting(Node::host)
                    .containsExactly("127.0.0.1", "127.0.0.1", "127.0.0.1");
            ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "2");
            assertThat(admin.describeConfigs(List.of(broker))
                            .all()
                            .get()
                            .get(broker)
                            .get("num.io.threads")
                            .value())
                    .isEqualTo("3");
            admin.createTopics(List.of(new NewTopic("t", 1, (short) 3))).all().get();
            assertThat(roundTripWithEveryCodec(kafka)).containsExactly("gzip", "snappy", "lz4", "zstd");
            assertThat(data).isDirectoryRecursivelyContaining("glob:**/broker-3/meta.properties");
            assertThat(second).isDirectoryRecursivelyContaining("glob:**/broker-3/meta.properties");
            assertThat(kafka.facts())
                    .containsEntry("brokers", "3")
                    .containsEntry("broker.java.version", Runtime.version().toString())
                    .containsEntry("broker.unknownSettings", "my.plugin.setting");
            assertThat(kafka.facts().get("kafka.version")).startsWith("4.");
            assertThat(kafka.facts().get("broker.jvmFlags")).contains("-Xmx300m");
            assertThat(kafka.facts().get("logDir.2"))
                    .contains("second disk", Files.getFileStore(second).type());
            assertThat(kafka.failure()).isEmpty();

            ProcessHandle.of(Long.parseLong(kafka.facts().get("broker.pids").split(",")[1]))
                    .orElseThrow()
                    .destroyForcibly();

            assertThat(await().atMost(LIMIT)
                            .until(kafka::failure, Optional::isPresent)
                            .get())
                    .contains("broker 2", "status 137", "SIGKILL");
            kafka.close();
            assertThat(kafka.failure()).isEmpty();
        }
        assertThat(second.toFile().listFiles()).containsExactly(foreign.toFile());
    }

    @Test
    void aPortThatAnotherProcessTookIsReplaced() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(FreePorts.HOST))) {
            AtomicInteger attempts = new AtomicInteger();
            IntFunction<List<Integer>> ports = count -> attempts.getAndIncrement() == 0
                    ? List.of(taken.getLocalPort(), FreePorts.find(1).get(0))
                    : FreePorts.find(count);

            try (Cluster kafka = Cluster.start(ClusterRequest.of(request("")), logs, ports);
                    Admin admin = Admin.create(client(kafka))) {
                assertThat(attempts).hasValueGreaterThan(1);
                assertThat(admin.describeCluster().nodes().get()).hasSize(1);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "num.io.thread=4     | did you mean 'num.io.threads'?",
                "num.io.threads=many | Invalid value many for configuration num.io.threads"
            })
    void aBadPropertyGivesItsCause(String property, String cause) {
        assertThatThrownBy(() -> provider.start(request(property), logs))
                .isInstanceOf(BenchmarkException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aBadJvmFlagGivesTheJvmsOwnWords() {
        assertThatThrownBy(() -> provider.start(request("").with("jvmFlags", List.of("-XX:+NoSuchFlag")), logs))
                .hasMessageContaining("Unrecognized VM option 'NoSuchFlag'");
    }

    @Test
    void aRunThatCannotFitIsRefused() {
        assertThatThrownBy(() -> provider.start(request("").with("payloadBytes", Long.MAX_VALUE), logs))
                .hasMessageContaining("has room for");
    }

    @Test
    void anInterruptedStartLeavesNothingAndKeepsTheInterrupt() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> provider.start(request(""), logs)).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();
    }

    private Settings request(String brokerConfig) {
        return new Settings(Map.of("logDirs", List.of(data.toString()), "brokerConfig", brokerConfig));
    }

    private static Map<String, Object> client(Service kafka) {
        return new HashMap<>(Map.of("bootstrap.servers", kafka.address()));
    }

    private static List<String> roundTripWithEveryCodec(Service kafka) throws Exception {
        for (String codec : List.of("gzip", "snappy", "lz4", "zstd")) {
            Map<String, Object> config = client(kafka);
            config.put("compression.type", codec);
            try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
                producer.send(new ProducerRecord<>("t", codec)).get();
            }
        }
        Map<String, Object> config = client(kafka);
        config.putAll(Map.of("group.id", "g", "auto.offset.reset", "earliest"));
        List<String> received = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("t"));
            await().pollInSameThread().atMost(LIMIT).until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> received.add(record.value()));
                return received.size() >= 4;
            });
        }
        return received;
    }
}
