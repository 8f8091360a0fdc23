package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.cli.CommandLine;
import io.openmessaging.benchmark.cli.Shell;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What new users type, with the shipped files and the real driver. None of it gets as far as a connection. */
class MistakesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--set producerRat=5 | 2 | producerRate",
                "--set testDurationMinute=1 | 2 | testDurationMinutes",
                "--set keyDistributor=ROUND_ROBIN | 2 | KEY_ROUND_ROBIN",
                "--set driver.producerConfig.ack=1 | 2 | acks",
                "--set driver.producerConfig.lingr.ms=50 | 2 | linger.ms",
                "--set driver.topicConfig.flush.mesages=1 | 2 | flush.messages",
                "--set driver.replicationFactor=1 | 0 | min.insync.replicas",
                "--set payloadFile=payload/nope.data | 2 | payload/nope.data",
                "--set messageSize=100 | 2 | payload-1Kb.data",
                "--set payloadFile= --set messageSize=2MiB | 2 | max.request.size",
                "--set producersPerTopic=0 | 2 | prefill",
                "-d nope.yaml | 2 | nope.yaml",
                "-d driver-kafka/kafka- sync.yaml | 2 | kafka-sync.yaml",
                "--help | 0 | --drivers"
            })
    void getsAQuickAnswerThatNamesTheFix(String flags, int status, String words, @TempDir Path folder) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(output, true, StandardCharsets.UTF_8);
        String command = "--dry-run -d driver-kafka/kafka-throughput.yaml " + flags + " workloads/quickstart.yaml";

        int exit = new CommandLine(new Shell(stream, stream, folder, false)).run(command.split(" "));

        assertThat(output.toString(StandardCharsets.UTF_8)).contains(words).doesNotContain("\tat ");
        assertThat(exit).isEqualTo(status);
        assertThat(folder).isEmptyDirectory();
    }
}
