package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.read.FileSearch;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * What a killed command or a full disk leaves, on a broker and a MinIO that hold a stranger's things of similar names.
 * {@code -Dkills=20} runs all the moments, and the slow cases.
 */
@Tag("long")
class LeftoversIT {
    private static final String SECRET = "only-for-this-test";
    private static final String KAFKA = "-d driver-kafka/kafka-throughput.yaml";
    private static final String OBJECTS = " workloads/range-read.yaml --set segments=2 --set concurrency=1"
            + " --set segmentSize=12MiB --set rangeSize=1MiB --set partSize=5MiB --set uploadInterval=50ms"
            + " --set warmupFetches=0 --warmup 0 --duration 1s";
    /** What {@code run.json} holds from each stage of a run on. A moment is a seeded time after one of them. */
    private static final List<String> STAGES = List.of(
            "\"phases\" : \\[ \\{",
            "\"(groups|objects)\" : \\[ \"",
            "\"status\" : \"completed\"",
            "\"(groups|objects)\" : \\[ \"",
            "\"status\"");

    private static Service broker;
    private static Admin admin;
    private static Process minio;
    private static Path data;
    private static String store;
    private static String messages;

    @TempDir
    Path folder;

    private Set<String> before;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        assumeTrue(
                succeeds("command -v minio") || System.getenv("BROKERLAB_REQUIRE_MINIO") != null,
                "minio is not on the PATH");
        data = scratch.resolve("data");
        String address = FreePorts.HOST + ":" + FreePorts.find(1).get(0);
        ProcessBuilder server = new ProcessBuilder(
                        "minio",
                        "server",
                        "--quiet",
                        "--address",
                        address,
                        "--certs-dir",
                        scratch + "/certs",
                        data.toString())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("minio.log").toFile());
        server.environment()
                .putAll(Map.of(
                        "MINIO_ROOT_USER",
                        "tester",
                        "MINIO_ROOT_PASSWORD",
                        SECRET,
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_BROWSER",
                        "off"));
        minio = server.start();
        store = "store: {endpoint: 'http://" + address + "', bucket: shared, accessKey: tester, secretKey: " + SECRET
                + "}";
        broker = new EmbeddedKafkaProvider().start(Settings.parse("{brokers: 1, replicationFactor: 1}"), scratch);
        admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        messages = " workloads/quickstart.yaml --bootstrap-servers " + broker.address()
                + " --set driver.replicationFactor=1 --set subscriptionsPerTopic=2 --warmup 0 --duration 1s";

        String topic = "test-topic-0000000-theirs";
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1), new NewTopic("orders-2", 1, (short) 1)))
                .all()
                .get();
        await().atMost(Launch.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> admin.alterConsumerGroupOffsets(
                                "sub-000-theirs", Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(0)))
                        .all()
                        .get());
        try (S3Client s3 = S3Client.builder()
                .endpointOverride(URI.create("http://" + address))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("tester", SECRET)))
                .build()) {
            await().atMost(Launch.PATIENCE)
                    .ignoreExceptions()
                    .untilAsserted(() -> s3.createBucket(make -> make.bucket("shared")));
            s3.putObject(
                    put -> put.bucket("shared").key("brokerlab/20260101-000000-theirs/0.log"),
                    RequestBody.fromString("x"));
            s3.createMultipartUpload(begin -> begin.bucket("shared").key("brokerlab/20260101-000000-theirs/1.log"));
        }
    }

    @AfterAll
    static void stop() {
        if (minio != null) {
            minio.destroyForcibly().onExit().join();
        }
        if (broker != null) {
            admin.close();
            broker.close();
        }
    }

    @BeforeEach
    void noteWhatIsThere() throws Exception {
        Files.writeString(
                folder.resolve("s3.yaml"),
                "driverClass: io.openmessaging.benchmark.driver.tiered.harness.S3Driver\n" + store);
        before = everything();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("kills", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void afterAKillCleanLeavesBrokerAndStoreAsTheyWere(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        String stage = STAGES.get(seed % STAGES.size());
        int millis = random.nextInt(stage.contains("completed") ? 100 : 800);

        kill(
                KAFKA + messages + (seed % 2 == 0 ? " --set topics=2" : " --set newTopics=orders"),
                "kafka",
                stage,
                millis);
        kill("-d s3.yaml" + OBJECTS, "store", stage, millis);

        List<String> left =
                everything().stream().filter(thing -> !before.contains(thing)).toList();
        System.out.println("Seed " + seed + " left " + left);
        assertThat(seed > 0 || left.size() > 4)
                .as("a kill under load leaves something")
                .isTrue();
        assertCleanRemovesAll("out -d s3.yaml");
    }

    @Test
    void aTopicThatAStrangerMadeAgainStaysAndIsFoundBeforeTheNextRun() throws Exception {
        String run = KAFKA + messages + " --set newTopics=again --keep --results out";
        assertThat(exits(0, run)).contains("bin/benchmark clean " + folder.resolve("out"));
        admin.deleteTopics(List.of("again")).all().get();
        admin.createTopics(List.of(new NewTopic("again", 1, (short) 1))).all().get();
        await().until(() -> admin.listTopics().names().get().contains("again"));
        everything().stream().filter(thing -> thing.startsWith("again")).forEach(before::add);

        assertCleanRemovesAll("out");

        assertThat(exits(2, run)).contains("already exist: again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka-share", "kafka-consumer-protocol", "kafka-transactions"})
    @EnabledIfSystemProperty(named = "kills", matches = ".+")
    void otherKindsOfGroupGoToo(String driver) throws Exception {
        kill("-d driver-kafka/" + driver + ".yaml" + messages, "kafka", STAGES.get(0), 0);

        assertCleanRemovesAll("out");
    }

    @Test
    @EnabledIfSystemProperty(named = "kills", matches = ".+")
    void theFolderThatEmbeddedBrokersHadInARealStoreGoesToo() throws Exception {
        Files.writeString(
                folder.resolve("tiered.yaml"),
                "driverClass: io.openmessaging.benchmark.driver.tiered.kafka.TieredKafkaDriver\nreplicationFactor: 1\n"
                        + "topicConfig: 'segment.bytes=1048576'\nembedded: {realStore: true, heap: 512M}\n" + store);
        try (Launch launch = new Launch(
                folder,
                "-d tiered.yaml --embedded workloads/quickstart.yaml --warmup 0 --duration 10m --results out")) {
            await().atMost(Launch.PATIENCE)
                    .failFast(() -> assertThat(launch.process().isAlive())
                            .as(launch::output)
                            .isTrue())
                    .ignoreExceptions()
                    .until(() -> !everything().equals(before));
            List<ProcessHandle> brokers = launch.process().descendants().toList();
            launch.close();
            brokers.forEach(child -> child.onExit().join());
        }

        assertCleanRemovesAll("out -d tiered.yaml");
    }

    @Test
    void aDiskThatFillsLeavesAFailedRunAndOnlyWholeFiles() throws Exception {
        Files.createDirectory(folder.resolve("disk"));
        String mount = "mount -t tmpfs -o size=2m small '" + folder + "/disk'";
        assumeTrue(succeeds("unshare -rm " + mount), "this user cannot mount a small disk");
        Files.writeString(
                folder.resolve("script"),
                mount + "; cd '" + folder + "'\n" + """
                run() { "$1/bin/benchmark" %s "${@:2}"; }
                run "$1" --results disk/out --at '500ms=cat /dev/zero >disk/filler; true' >during.txt 2>&1
                echo "status $?" >>during.txt
                cp -r disk/out out
                cat /dev/zero >>disk/filler 2>/dev/null # The run freed its page's script.
                run "$1" --results disk/late >after.txt 2>&1
                "$1/bin/benchmark" report out --results disk/report >>after.txt 2>&1
                find disk/late disk/report -type f -size +0 -o -name '*.draft' >partial.txt
                """.formatted(KAFKA + messages.replace("1s", "20s")));

        assertThat(succeeds("unshare -rm bash '" + folder + "/script' '" + Installation.home() + "'"))
                .isTrue();

        assertThat(folder.resolve("during.txt")).content().contains("disk/out/runs/0001", "No space left", "status 1");
        assertThat(folder.resolve("after.txt"))
                .content()
                .contains("late/plan.txt cannot be", "report/comparison.json cannot be");
        assertThat(folder.resolve("partial.txt")).content().isEmpty();
        List<Path> files = FileSearch.under(folder.resolve("out"), warning -> {});
        assertThat(files).noneMatch(file -> file.toString().endsWith(".draft"));
        Path run = files.stream()
                .filter(file -> file.endsWith(RunFiles.RESULT))
                .findFirst()
                .orElseThrow();
        RunResult result = RunFiles.read(run, Assertions::fail);
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failure()).contains("No space left");
        assertThat(RunFiles.leftovers(run)).isEmpty();
        await().untilAsserted(() -> assertThat(everything()).isEqualTo(before));
    }

    @Test
    void anotherProcessCannotUseAFolderThatIsInUse() throws Exception {
        try (ResultsFolder inUse = ResultsFolder.at(folder.resolve("out"))) {
            assertThat(exits(2, KAFKA + messages + " --results out")).contains("another command is using");
        }
    }

    private void kill(String command, String results, String stage, int millis) throws Exception {
        Path runs = folder.resolve("out/" + results + "/runs");
        try (Launch launch = new Launch(folder, command + " --results out/" + results)) {
            await().atMost(Launch.PATIENCE)
                    .pollInterval(Duration.ofMillis(10))
                    .failFast(() -> assertThat(launch.process().isAlive()
                                    || launch.process().exitValue() == 0)
                            .as(launch::output)
                            .isTrue())
                    .ignoreExceptions()
                    .until(() -> Pattern.compile(stage)
                            .matcher(Files.readString(
                                    runs.toFile().listFiles()[0].toPath().resolve(RunFiles.RESULT)))
                            .find());
            launch.process().waitFor(millis, TimeUnit.MILLISECONDS);
        }
    }

    private void assertCleanRemovesAll(String arguments) throws Exception {
        String output = exits(0, "clean " + arguments);
        if (output.contains("the topic orders stays")) {
            // The kill came between the making of the topic and the saving of its id.
            assertThat(folder.resolve("out/kafka/runs")
                            .toFile()
                            .listFiles()[0]
                            .toPath()
                            .resolve(RunFiles.RESULT))
                    .content()
                    .contains("\"topicIds\" : { }");
            System.out.println("It was killed before it saved the id");
            admin.deleteTopics(List.of("orders")).all().get();
        }

        await().untilAsserted(() -> assertThat(everything()).as(output).isEqualTo(before));
    }

    private String exits(int status, String arguments) throws Exception {
        try (Launch launch = new Launch(folder, arguments)) {
            return launch.assertExits(status).output();
        }
    }

    /** Topics with their ids, groups, and from the store's own disk its objects and unfinished uploads. */
    private static Set<String> everything() throws Exception {
        Set<String> all = new TreeSet<>();
        admin.listTopics().listings().get().forEach(topic -> all.add(topic.name() + " " + topic.topicId()));
        admin.listGroups().all().get().forEach(group -> all.add(group.groupId()));
        for (String place : List.of("shared", ".minio.sys/multipart")) {
            FileSearch.under(data.resolve(place), warning -> {}).stream()
                    .filter(file -> file.endsWith("xl.meta"))
                    .forEach(file -> all.add(data.relativize(file).toString()));
        }
        return all;
    }

    private static boolean succeeds(String command) throws Exception {
        return new ProcessBuilder("sh", "-c", command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }
}
