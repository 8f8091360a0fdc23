package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that version 0.1.0 saved from real runs, against what its own {@code report} and {@code compare} gave. */
class ReleasedResultsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    static Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        try (ZipInputStream zip =
                new ZipInputStream(ReleasedResultsTest.class.getResourceAsStream("results-0.1.0.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"repeats", "sweep", "search", "backlog", "store", "failed", "interrupted"})
    void everyFigureAndVerdictComesOutUnchanged(String name) throws IOException {
        Console console = new Console(folder);
        assertThat(console.run("report " + name + " --details --results now/" + name))
                .as(console::err)
                .isZero();
        Path then = folder.resolve("expected").resolve(name);
        Path now = folder.resolve("now").resolve(name);

        assertThat(now.resolve("report.html")).isNotEmptyFile();
        assertThat(csv(now)).isEqualTo(csv(then));
        assertThat(verdicts(now)).isEqualTo(verdicts(then));
        assertThat(table(console.out()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(table(Files.readString(then.resolve("terminal.txt"))));
    }

    @Test
    void theGateStillRefusesASaturatedBase() throws IOException {
        Console console = new Console(folder);
        try (Stream<Path> found = Files.list(folder.resolve("sweep/runs"))) {
            List<String> runs = found.map(Path::toString).sorted().toList();
            assertThat(console.run("compare", runs.get(0), runs.get(2))).isEqualTo(3);
        }
        assertThat(console.out()).isEqualTo(Files.readString(folder.resolve("expected/sweep/compare.txt")));
    }

    @Test
    void valuesThatNoInstalledDriverCallsHarmlessAreHidden() {
        assertThat(Findings.of(new Console(folder).results("repeats"))
                        .comparisons()
                        .get(0)
                        .differences()
                        .toString())
                .contains("request.timeout.ms")
                .doesNotContain("1200000");
    }

    /** The two deliberate corrections that these results meet. Neither changes a verdict. */
    @ParameterizedTest
    @CsvSource({"repeats, kafka-sync was saturated", "store, too few samples for fetch.p50Ms"})
    void aPercentileOfTooFewSamplesNowGetsNoInterval(String name, String reason) {
        assertThat(Findings.of(new Console(folder).results(name)).comparisons())
                .singleElement()
                .satisfies(comparison -> {
                    assertThat(comparison.low()).isNull();
                    assertThat(comparison.reason()).contains(reason);
                });
    }

    /** Without the comparison's high and low, which stand before its metric, ratio and verdict. */
    private static List<String> csv(Path reports) throws IOException {
        return Files.readAllLines(reports.resolve("summary.csv")).stream()
                .map(line -> line.replaceFirst("(,[^,]*){2}((,[^,]*){2},invalid)$", "$2"))
                .toList();
    }

    /** Of the differences only the keys, since no driver is installed here to call their values harmless. */
    private static List<List<JsonNode>> verdicts(Path reports) throws IOException {
        return JSON.readTree(reports.resolve("comparison.json").toFile())
                .path("comparisons")
                .valueStream()
                .map(one -> Stream.of(
                                "metric",
                                "baseline",
                                "candidate",
                                "ratio",
                                "verdict",
                                "paired",
                                "baselineEstimate",
                                "candidateEstimate",
                                "differences")
                        .map(one::path)
                        .flatMap(field -> field.isArray() ? field.findValues("key").stream() : Stream.of(field))
                        .toList())
                .toList();
    }

    /** The numbers of each row of the table. */
    private static List<String> table(String printed) {
        return printed.lines()
                .filter(line -> line.matches(".*\\S  +[\\d,.]+\\*?"))
                .map(line -> line.strip().split("  +", 2)[1].replaceAll(" +", " "))
                .toList();
    }
}
