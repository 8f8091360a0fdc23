package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;

/** The one broker that serves every tool, and counts what they write. It is not an embedded one, which has no TLS. */
final class Broker implements AutoCloseable {
    private static final int PARTITIONS = 4;
    private static final Duration START_LIMIT = Timeouts.scaled(Duration.ofSeconds(90));
    private static final Duration CALL_LIMIT = Timeouts.scaled(Duration.ofSeconds(20));
    private static final String CONFIG = """
            node.id=1
            process.roles=broker,controller
            listeners=PLAINTEXT://%1$s,SSL://%2$s,CONTROLLER://%3$s
            advertised.listeners=PLAINTEXT://%1$s,SSL://%2$s
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SSL:SSL,CONTROLLER:PLAINTEXT
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@%3$s
            log.dirs=%4$s/data
            ssl.keystore.type=PKCS12
            ssl.keystore.location=%4$s/broker.p12
            ssl.keystore.password=loopback
            ssl.enabled.protocols=TLSv1.3
            ssl.cipher.suites=TLS_AES_128_GCM_SHA256
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            group.initial.rebalance.delay.ms=0
            socket.send.buffer.bytes=-1
            socket.receive.buffer.bytes=-1
            message.max.bytes=4194304
            log.segment.bytes=33554432
            log.retention.check.interval.ms=200
            log.initial.task.delay.ms=0
            log.segment.delete.delay.ms=50
            """;

    private final ScratchFolder folder;
    private final List<String> addresses =
            FreePorts.find(3).stream().map(port -> FreePorts.HOST + ":" + port).toList();
    private final Path log;
    private final ChildJvm jvm;
    private final Admin admin;

    /** Returns when it answers. Every call has a time limit. */
    Broker(Path parent, Path log) throws IOException, InterruptedException {
        this.log = log;
        folder = ScratchFolder.in(parent);
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:" + FreePorts.HOST);
        keytool("-exportcert", "-rfc", "-file", authority().toString());
        String config = Files.writeString(
                        file("server.properties"),
                        CONFIG.formatted(addresses.get(0), addresses.get(1), addresses.get(2), folder.path()))
                .toString();
        String jars = ChildJvm.runtimeJars("kafka", "embedded-kafka");
        run(List.of(
                Tool.jdkProgram("java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                jars,
                "kafka.tools.StorageTool",
                "format",
                "--config=" + config,
                "--cluster-id=" + Uuid.randomUuid()));
        jvm = ChildJvm.start(new ChildJvm.Launch(
                Path.of(System.getProperty("java.home")),
                List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC"),
                List.of(jars),
                "kafka.Kafka",
                List.of(config),
                Path.of(System.getProperty("java.io.tmpdir")),
                log));
        int callMillis = (int) CALL_LIMIT.toMillis();
        admin = Admin.create(Map.of(
                "bootstrap.servers",
                address(false),
                "request.timeout.ms",
                callMillis,
                "default.api.timeout.ms",
                callMillis));
        if (!answersWithin(START_LIMIT)) {
            close();
            throw new BenchmarkException("the broker did not start; see " + log);
        }
    }

    private void keytool(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Tool.jdkProgram("keytool")));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-keystore", file("broker.p12").toString(), "-storepass", "loopback"));
        run(command);
    }

    private void run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder step = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        if (!ToolProcess.succeeds(step, START_LIMIT)) {
            throw new BenchmarkException("the broker could not be prepared; see " + log);
        }
    }

    boolean answers() throws InterruptedException {
        return answersWithin(CALL_LIMIT);
    }

    private boolean answersWithin(Duration limit) throws InterruptedException {
        if (jvm.death().isPresent()) {
            return false;
        }
        try {
            admin.describeCluster(new DescribeClusterOptions().timeoutMs((int) limit.toMillis()))
                    .clusterId()
                    .get();
            return true;
        } catch (ExecutionException e) {
            return false;
        }
    }

    String address(boolean tls) {
        return addresses.get(tls ? 1 : 0);
    }

    Path authority() {
        return file("broker.pem");
    }

    /** In the folder that is removed with the broker. */
    Path file(String name) {
        return folder.path().resolve(name);
    }

    List<Path> partitionFolders(String topic) {
        return partitions(topic).stream()
                .map(partition -> file("data").resolve(partition.toString()))
                .toList();
    }

    /** A topic that nobody reads keeps little. Returns when its leader answers. */
    void create(String topic, boolean isRead) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)
                        .configs(isRead ? Map.of() : Map.of("retention.bytes", String.valueOf(32 << 20)))))
                .all()
                .get();
        new Deadline(Duration.ofSeconds(30))
                .retrying(() -> admin.listOffsets(latest(topic)).all(), RetriableException.class::isInstance);
    }

    /** The messages ever written to it. */
    long count(String topic) throws ExecutionException, InterruptedException {
        return ends(topic).values().stream().mapToLong(Long::longValue).sum();
    }

    /** For a topic that everyone has read to its end. */
    void empty(String topic) throws ExecutionException, InterruptedException {
        Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
        ends(topic).forEach((partition, end) -> all.put(partition, RecordsToDelete.beforeOffset(end)));
        admin.deleteRecords(all).all().get();
    }

    private Map<TopicPartition, Long> ends(String topic) throws ExecutionException, InterruptedException {
        return admin.listOffsets(latest(topic)).all().get().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, end -> end.getValue().offset()));
    }

    private static Map<TopicPartition, OffsetSpec> latest(String topic) {
        return partitions(topic).stream().collect(Collectors.toMap(each -> each, each -> OffsetSpec.latest()));
    }

    private static List<TopicPartition> partitions(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    /** Does not wait. */
    void delete(Collection<String> topics) {
        admin.deleteTopics(topics);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        jvm.close();
        folder.close();
    }
}
