package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.cli.CommandLine;
import io.openmessaging.benchmark.cli.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --command-config} makes of a plan. */
class CommandConfigTest {
    private static final String WORKLOAD = " workloads/quickstart.yaml";

    @TempDir
    Path folder;

    @BeforeEach
    void writeProperties() throws IOException {
        Files.writeString(folder.resolve("client.properties"), """
                bootstrap.servers=localhost:1
                security.protocol : SASL_SSL
                request.timeout.ms 7000
                client.id=${NOT_A_VARIABLE}
                sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \\
                    username="me" password="HIDE-1";
                basic.auth.user.info=key:HIDE-2
                """);
    }

    private String dryRun(int status, String arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(output, true, StandardCharsets.UTF_8);
        int exit = new CommandLine(new Shell(stream, stream, folder, false)).run((arguments + " --dry-run").split(" "));
        String shown = output.toString(StandardCharsets.UTF_8);
        assertThat(exit).as(shown).isEqualTo(status);
        assertThat(shown).doesNotContain("HIDE");
        return shown;
    }

    @Test
    void eitherFlagIsEnoughAndNothingElseIsSet() {
        assertThat(dryRun(0, "--command-config client.properties" + WORKLOAD))
                .contains("KafkaBenchmarkDriver", "localhost:1", "security.protocol=SASL_SSL", "${NOT_A_VARIABLE}")
                .doesNotContain("replicationFactor", "topicConfig", "producerConfig");
        assertThat(dryRun(0, "--bootstrap-servers localhost:2" + WORKLOAD)).contains("bootstrap.servers=localhost:2");
        assertThat(dryRun(0, "--embedded" + WORKLOAD)).contains("KafkaBenchmarkDriver");
        assertThat(dryRun(2, WORKLOAD.strip())).contains("no driver is named");
    }

    @Test
    void itLiesOverTheDriverFileAndUnderTheOtherFlags() {
        assertThat(dryRun(
                        0,
                        "-d driver-kafka/kafka-throughput.yaml --command-config client.properties"
                                + " --bootstrap-servers localhost:2 --set driver.commonConfig.security.protocol=SSL"
                                + WORKLOAD))
                .contains("request.timeout.ms=7000", "default.api.timeout.ms=1200000", "localhost:2", "protocol=SSL")
                .doesNotContain("localhost:1", "localhost:9092", "SASL_SSL");
    }

    @Test
    void whatTheDriverFileOverridesIsToldAndCannotBeSwept() throws IOException {
        Files.writeString(folder.resolve("app.properties"), "bootstrap.servers=localhost:1\nacks=1\n");
        String driver = "-d driver-kafka/kafka-throughput.yaml ";

        assertThat(dryRun(0, driver + "--command-config app.properties" + WORKLOAD))
                .contains("app.properties:2: commonConfig.acks: has no effect");
        assertThat(dryRun(2, driver + "--sweep driver.commonConfig.acks=1,all" + WORKLOAD))
                .contains("producerConfig.acks");
        assertThat(dryRun(2, driver + "--sweep driver.transactionAbortRatio=0,0.1" + WORKLOAD))
                .contains("has no effect without requestsPerTransaction");
        assertThat(dryRun(
                        0,
                        driver + "--command-config app.properties --sweep driver.producerConfig.acks=1,all" + WORKLOAD))
                .doesNotContain("Error");
    }

    @Test
    void aStudyTakesItAsAFlagOrAsAFileBesideItself() throws IOException {
        Path studies = Files.createDirectory(folder.resolve("mine"));
        Files.writeString(studies.resolve("s.yaml"), "{commandConfig: own.properties, workloads: [" + WORKLOAD + "]}");
        Files.writeString(studies.resolve("own.properties"), "bootstrap.servers=localhost:3");

        assertThat(dryRun(0, "study mine/s.yaml")).contains("localhost:3");
        assertThat(dryRun(0, "study mine/s.yaml --command-config client.properties"))
                .contains("localhost:1");
        assertThat(dryRun(0, "study mine/s.yaml --embedded -d driver-kafka/kafka-latency.yaml"))
                .doesNotContain("localhost:3");
    }

    @Test
    void aMistakeIsNamedWithItsFileAndLine() throws IOException {
        Files.writeString(folder.resolve("bad.properties"), "# note\nsecurity.protocol=TLS\n");

        assertThat(dryRun(2, "--command-config bad.properties" + WORKLOAD)).contains("bad.properties:2: ", "SASL_SSL");
        assertThat(dryRun(2, "--command-config client.propertis" + WORKLOAD))
                .contains("no such file; did you mean client.properties?");
        assertThat(dryRun(2, "--embedded --command-config client.properties" + WORKLOAD))
                .contains("cannot go with --command-config");
    }

    @Test
    void aDriverThatWouldIgnoreItRefusesIt() throws IOException {
        Files.writeString(
                folder.resolve("s3.yaml"), "driverClass: io.openmessaging.benchmark.driver.tiered.harness.S3Driver");

        assertThat(dryRun(2, "-d s3.yaml --command-config client.properties" + WORKLOAD))
                .contains("does not take it");
    }
}
