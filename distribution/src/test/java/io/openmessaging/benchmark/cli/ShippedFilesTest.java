package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.config.input.YamlFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every study, workload and driver file that we ship resolves into runs, with the real drivers. */
class ShippedFilesTest {
    private static final Path HOME = Path.of(System.getProperty("brokerlab.home"));
    private static final String KAFKA = "driver-kafka/kafka-throughput.yaml";

    @TempDir
    Path folder;

    private static Stream<String> shipped(String folders) throws IOException {
        try (Stream<Path> files = Files.walk(HOME, 2)) {
            return files
                    .map(file -> HOME.relativize(file).toString())
                    .filter(name -> name.matches(folders + "/.*\\.yaml"))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    static Stream<String> studies() throws IOException {
        return shipped("studies");
    }

    static Stream<String> workloads() throws IOException {
        return shipped("workloads");
    }

    static Stream<String> drivers() throws IOException {
        return shipped("driver-[^/]*");
    }

    @ParameterizedTest
    @MethodSource("studies")
    void aStudyResolvesInFullAndQuickly(String study) throws IOException {
        assertThat(plan("study", study, "--embedded")).isNotEmpty();
        assertThat(plan("study", study, "--embedded", "--quick")).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void aWorkloadResolvesWithItsDriver(String workload) throws IOException {
        boolean operations = YamlFile.read(HOME.resolve(workload), workload).has("operation");
        String driver = operations
                ? "driver-kafka-tiered/s3.yaml"
                : workload.contains("tiered") ? "driver-kafka-tiered/kafka-tiered.yaml" : KAFKA;
        boolean faults = YamlFile.read(HOME.resolve(workload), workload).has("faults");
        assertThat(faults ? plan("-d", driver, workload, "--embedded") : plan("-d", driver, workload))
                .isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("drivers")
    void aDriverFileResolves(String driver) throws IOException {
        assertThat(plan(
                        "-d",
                        driver,
                        driver.endsWith("s3.yaml") ? "workloads/range-read.yaml" : "workloads/quickstart.yaml"))
                .hasSize(1);
    }

    @Test
    void theCostStudyTakesACompactedStream() throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), """
                streams:
                  orders: {messageSize: 100, producerRate: 100, subscriptionsPerTopic: 1}
                  state:
                    messageSize: 100
                    producerRate: 100
                    subscriptionsPerTopic: 1
                    keyDistributor: KEY_ROUND_ROBIN
                    driver: {topicConfig: {cleanup.policy: compact}}
                """);

        assertThat(plan("study", "studies/cost.yaml", "mine.yaml", "--embedded", "--quick"))
                .hasSize(5);
    }

    @Test
    void theSizingStudyChoosesByCostOnlyWhereThePriceFollowsTheBrokers() throws IOException {
        String line =
                "study studies/sizing.yaml --embedded --set driver.embedded.zones=3 --minimize costPerMonth --prices ";
        Files.writeString(folder.resolve("flat.yaml"), "{currency: EUR, perHour: 1}");

        assertThat(plan((line + "examples/prices.yaml").split(" "))).isNotEmpty();
        assertThatThrownBy(() -> plan((line + "flat.yaml").split(" "))).hasMessageContaining("write perBrokerHour");
    }

    @Test
    void theFlushStudysHeapHoldsTheWholeBufferOfEachOfItsProducers() throws IOException {
        assertThat(plan("study", "studies/flush.yaml", "--embedded").findValues("heapMiB"))
                .isNotEmpty()
                .allMatch(heap -> heap.asLong() > 4 * 40 * 32);
    }

    @Test
    void aPlanOfTheFirstReleaseKeepsTheWarmUpThatItsShippedFileHadThen() throws IOException {
        Files.writeString(folder.resolve("plan.txt"), """
study f2691a19-f630-4582-bc64-7d9639339844 seed 60451201
9d208b2e663b 1 (quickstart on Kafka, repeat 1)
""");
        JsonNode runs = plan("-d", KAFKA, "workloads/quickstart.yaml", "--before-each", "false", "--resume", ".");
        assertThat(runs.findValuesAsText("warmupDuration")).containsExactly("8s");
    }

    @ParameterizedTest
    @CsvSource({"frstByte.p50Ms, firstByte.p50Ms", "fecth.avgMs, fetch.avgMs", "uplaod.MiBps, upload.MiBps"})
    void aMisspeltLatencyOfAnOperationIsRefusedBeforeTheRun(String typed, String meant) throws IOException {
        String line = "-d driver-kafka-tiered/s3.yaml workloads/range-read.yaml --metric ";

        assertThatThrownBy(() -> plan((line + typed).split(" "))).hasMessageContaining("did you mean " + meant + "?");
        assertThat(plan((line + meant).split(" "))).hasSize(1);
    }

    @Test
    void anUnfinishedStudyWhoseShippedFileHasChangedOpensAndResumesWithItsOwnCopy() throws IOException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("unfinished-flush-0.1.0.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        String line = "study %s --embedded --quick --repeats 1 --resume out";
        PrintStream unread = new PrintStream(OutputStream.nullOutputStream(), true, StandardCharsets.UTF_8);

        assertThat(new CommandLine(new Shell(unread, unread, folder, false)).run("report", "out", "--results", "now"))
                .isZero();
        assertThat(folder.resolve("now/summary.csv")).content().contains("kafka-throughput", ",completed,");
        assertThatThrownBy(() -> plan(line.formatted("studies/flush.yaml").split(" ")))
                .hasMessageContaining("name its copy of a shipped file");
        assertThat(plan(line.formatted("flush.yaml").split(" "))).hasSize(4);
    }

    private JsonNode plan(String... arguments) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Shell shell = new Shell(
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                folder,
                false);
        int status = new CommandLine(shell)
                .run(Stream.concat(Stream.of(arguments), Stream.of("--dry-run")).toArray(String[]::new));
        assertThat(status).as(err.toString(StandardCharsets.UTF_8)).isZero();
        assertThat(err.toString(StandardCharsets.UTF_8)).doesNotContain("not a known key");
        return new ObjectMapper().readTree(out.toByteArray()).get("runs");
    }
}
