package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedResultCommandsTest {
    private static final String P99 = "endToEnd.p99Ms";

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @BeforeEach
    void saveResults() throws IOException {
        save("base", Runs.of("Kafka").figure("endToEnd.p50Ms", 2).figure("producer.batchSize", 9), 10, 10.1, 9.9);
        save("same", Runs.of("Kafka"), 9, 11.5, 10);
        save("slow", Runs.of("Kafka"), 30, 30.3, 29.7);
        save("close", Runs.of("Kafka"), 10.1, 10.2, 10);
        save("noisy", Runs.of("Kafka").figure("endToEnd.p50Ms", 4), 9, 16, 30);
        save("days/yesterday", Runs.of("Kafka"), 10, 10.2, 9.9);
        save("days/today", Runs.of("Kafka"), 30, 30.3, 29.8);
        Runs.save(folder.resolve("old"), Runs.of("Kafka").study("old").repeats(P99, 10, 10.1, 9.9));
        Runs.save(folder.resolve("new"), Runs.of("Kafka").study("new").repeats(P99, 30, 30.1, 29.9));
        save("short", Runs.of("Kafka"), 30, 31);
        save("lossy", Runs.of("Kafka").check(Check.fail("delivery", "lost")), 1, 1.1, 1);
        Runs.save(
                folder.resolve("wider"),
                List.of(Runs.of("Kafka").run(1), Runs.of("Other").run(1)));
    }

    private void save(String name, Runs runs, double... latencies) throws IOException {
        Runs.save(folder.resolve(name), runs.study(name).label("host", name).repeats(P99, latencies));
    }

    private int run(String command) {
        PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);
        return new CommandLine(new Shell(out, out, folder, false)).run(command.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            compare base slow; 3; ratio 3.00
            compare base slow --markdown; 3; | **worse** |
            compare base slow --max-regression 250%; 0; Passed
            compare slow base; 0; better
            compare base close; 0; Passed
            compare base same; 4; Cannot tell
            compare base noisy; 4; with --repeats 14 should settle it
            compare base noisy; 4; its median is worse, with a ratio of 2.00
            compare base short; 4; --repeats 3
            compare base base; 2; share 3 of their runs
            compare days/today days; 2; share 3 of their runs
            compare base days; 2; from 2 commands
            compare base days --by driver; 4; 6 and 3 runs
            compare base slow --metric producer.batchSize; 2; no better or worse
            report old new --details --results out; 0; : worse
            compare base lossy; 3; failed the delivery check
            compare base wider; 2; 0 configurations that match 'Other'
            compare base nowhere; 2; nowhere: no such file
            compare base; 2; two sets
            compare base slow --max-regression 0.05; 2; such as 5%
            compare base slow --metric endtoend.p99; 2; did you mean endToEnd.p99Ms
            report base; 2; --results
            report base --by hots --results out; 2; they have host
            """)
    void theExitStatusAndTheMessageSayWhatHappened(String command, int status, String message) {
        assertThat(run(command)).isEqualTo(status);
        assertThat(printed.toString(StandardCharsets.UTF_8)).contains(message);
    }

    @Test
    void reportMergesFoldersByLabel() throws IOException {
        assertThat(run("report base slow --by host --results out")).isZero();
        JsonNode comparison = new ObjectMapper()
                .readTree(folder.resolve("out/comparison.json").toFile())
                .at("/comparisons/0");
        assertThat(comparison.path("candidate").asText()).isEqualTo("host=slow");
        assertThat(comparison.path("ratio").asDouble()).isCloseTo(3, within(1e-9));
        assertThat(Files.readAllLines(folder.resolve("out/summary.csv"))).hasSize(7);
    }
}
