package io.openmessaging.benchmark.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.JudgedMetric;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.ResultsFolder;
import io.openmessaging.benchmark.study.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedResultsTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    private List<RunResult> load(Path... paths) throws IOException {
        return SavedResults.load(List.of(paths), warnings::add, warnings::add);
    }

    private Path ombResult(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.copy(getClass().getResourceAsStream("omb-result.json"), file);
        return file;
    }

    @Test
    void ombsLatenciesKeepTheirOwnNames() throws IOException {
        RunResult run = load(ombResult("real.json")).get(0);
        assertThat(run.summary())
                .contains(
                        entry("service.p99Ms", 327.319),
                        entry("lateness.p99Ms", 143.626),
                        entry("endToEndByTimestamp.p99Ms", 368.001))
                .doesNotContainKeys("publish.p99Ms", "endToEnd.p99Ms");
        assertThat(run.timeline().stepSeconds()).isEqualTo(10);
        assertThat(run.timeline().series().get("backlog")).containsExactly(96.0, 0.0, 0.0, 84.0);
        assertThat(run.percentiles().get("service")).last().isEqualTo(new Percentile(100, 490.735));
    }

    @Test
    void aForksShortResultIsReadAndAnEmptyOneStaysEmpty() throws IOException {
        Files.writeString(folder.resolve("a.json"), """
                {"workload": "w", "driver": "Kafka", "sampleRateMillis": 500, "publishRate": [10, 30], "consumeRate": [0, 0],
                 "backlog": [-57, 4], "publishFailed": [0, 3], "version": null}""");
        Files.writeString(folder.resolve("b.json"), """
                {"publishRate": [], "consumeRate": [], "aggregatedPublishLatency99pct": 0.0, "aggregatedPublishLatencyMax": 0.0}""");
        Files.writeString(folder.resolve("notes.json"), "{}");
        List<RunResult> runs = load(folder);
        assertThat(runs.get(0).summary()).contains(entry("publish.rate", 20.0), entry("backlog", 2.0));
        assertThat(runs.get(0).timeline().stepSeconds()).isEqualTo(0.5);
        assertThat(runs.get(0).check("errors").orElseThrow().verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(runs.get(1).summary()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("notes.json");
    }

    @Test
    void ombsFlatOutRunsAreJudgedOnThroughput() throws IOException {
        String result = """
                {"workload": "max", "driver": "%s", "publishRate": [%d], "consumeRate": [%2$d],
                 "aggregatedPublishLatency99pct": %d, "aggregatedPublishLatencyMax": 900}""";
        Files.writeString(folder.resolve("a.json"), result.formatted("slow", 38_000, 5));
        Files.writeString(folder.resolve("b.json"), result.formatted("fast", 619_000, 300));
        assertThat(JudgedMetric.usual(load(folder))).isEqualTo("publish.rate");

        Files.writeString(folder.resolve("b.json"), result.formatted("fast", 38_010, 300));
        assertThat(JudgedMetric.usual(load(folder))).isEqualTo("service.p99Ms");
    }

    @Test
    void aRunCountsOnceThroughItsTwinsAndCopies() throws IOException {
        List<RunResult> ours = List.of(Runs.of("Kafka")
                .figure("service.avgMs", 87.46220170179264)
                .figure("endToEndByTimestamp.avgMs", 107.98188590562792)
                .run(1));
        Runs.save(folder.resolve("one"), ours);
        Runs.save(folder.resolve("copy"), ours);
        ombResult("twin-in-the-current-folder.json");
        Files.writeString(
                Files.createDirectory(folder.resolve("one/omb")).resolve("twin.json"),
                "{\"publishRate\": [1], \"consumeRate\": [1]}");
        assertThat(load(folder, folder.resolve("one"))).isEqualTo(ours);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'{\"formatVersion\": 3}' | newer Brokerlab",
                "'{\"formatVersion\": 1}' | lacks status",
                "'{\"form' | bad JSON",
                "'' | damaged"
            })
    void aFileThatCannotBeReadIsNamed(String content, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("run.json"), content);
        assertThatThrownBy(() -> load(folder))
                .isInstanceOf(BenchmarkException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void usersTextStaysTextInTheCsvAndInMarkdown() throws IOException {
        List<RunResult> runs = Runs.both(
                Runs.of("=cmd").label("note", "=1+1").swept("acks", "-1").repeats("publish.p99Ms", 1, 1.1, 1.2),
                Runs.of("a|\"b\",<img>").swept("acks", "-1").repeats("publish.p99Ms", 3, 3.4, 3.5));
        Findings findings = Findings.of(runs, List.of("none"), Optional.empty());
        try (ResultsFolder reports = ResultsFolder.at(folder)) {
            Reports.write(findings, reports);
        }
        List<Comparison> comparisons = findings.comparisons();
        List<String> csv = Files.readAllLines(folder.resolve(ResultsFolder.SUMMARY));
        assertThat(csv.get(0))
                .startsWith("run,side,driver,workload,repeat,status,startedAt,label.note,acks,publish.p99Ms,");
        assertThat(csv.get(1)).contains(",'=cmd,", ",'=1+1,-1,1,");
        assertThat(csv.get(4)).contains(",\"a|\"\"b\"\",<img>\",").endsWith(",worse");
        assertThat(ComparisonText.markdown(comparisons)).contains("a\\|\"b\",\\<img\\>");
        assertThat(new ObjectMapper()
                        .readTree(folder.resolve(ResultsFolder.COMPARISON).toFile())
                        .at("/comparisons/0/verdict")
                        .asText())
                .isEqualTo("worse");
    }
}
