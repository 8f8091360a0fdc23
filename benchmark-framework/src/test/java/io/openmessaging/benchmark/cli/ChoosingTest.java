package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.Probe;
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

class ChoosingTest {
    @TempDir
    Path folder;

    private Console console;

    @BeforeEach
    void writeFiles() throws IOException {
        console = new Console(folder);
        console.write("w.yaml", "{subscriptionsPerTopic: 0, producerRate: max, messageSize: 100, warmupDuration: 0}");
        console.write("a.yaml", "driverClass: " + SinkDriver.class.getName());
        console.write("study.yaml", """
                drivers: a.yaml
                workloads: w.yaml
                sweep: {messageCount: [400, 100, 200]}
                objectives: [totals.acknowledged > 150]
                minimize: messageCount
                repeats: 1
                """);
    }

    private JsonNode verdicts(String results) throws IOException {
        return new ObjectMapper()
                .readTree(folder.resolve(results + "/comparison.json").toFile());
    }

    @Test
    void aChoiceIsFinishedWithoutItsDroppedPointsAndIsMadeAgainFromSavedRuns() throws IOException {
        assertThat(console.run("study study.yaml --results out"))
                .as(console::out)
                .isZero();
        assertThat(console.out())
                .contains("Choose messageCount=200.", "--set messageCount=200")
                .contains("Of the points that meet the floor of 150 on totals.acknowledged", "with 100 in 1 run")
                .doesNotContain("--resume");
        assertThat(verdicts("out").at("/choice/values/messageCount").asText()).isEqualTo("200");
        assertThat(verdicts("out").at("/choices/0/points").findValuesAsText("standing"))
                .containsExactly("missed", "chosen", "outranked");
        int runs = console.results("out").size();

        assertThat(console.run("report out --results later")).isZero();
        assertThat(verdicts("later")).isEqualTo(verdicts("out"));

        Path confirmation = folder.resolve("out/runs/000" + runs + "-w-a-200/run.json");
        Files.move(confirmation, confirmation.resolveSibling("gone"));
        assertThat(console.run("report out --results cut")).isZero();
        assertThat(verdicts("cut").get("choice").isNull()).isTrue();
        assertThat(console.out()).contains("Nothing is chosen yet");

        assertThat(console.run("study study.yaml --resume out --maximize messageCount"))
                .isEqualTo(2);
        assertThat(console.run("study study.yaml --resume out")).isZero();
        assertThat(console.results("out")).hasSize(runs);
        assertThat(verdicts("out")).isEqualTo(verdicts("later"));
    }

    @Test
    void settingsThatMissGiveStatus3AndOneRunAloneChoosesNothing() throws IOException {
        assertThat(console.run("study study.yaml --results out --set messageCount=100"))
                .as(console::out)
                .isEqualTo(3);
        assertThat(verdicts("out").get("choice").isNull()).isTrue();

        assertThat(console.run("study study.yaml --results one --only 1")).isZero();
        assertThat(verdicts("one").get("choices")).isEmpty();
    }

    @Test
    void theCheapestPointIsChosenAndItsResultsKeepTheCostButNoPrices() throws IOException {
        console.write(
                "paced.yaml",
                "{subscriptionsPerTopic: 0, producerRate: 20, messageSize: 100, messageCount: 2, warmupDuration: 0}");
        console.write(
                "cheap.yaml",
                "{drivers: a.yaml, workloads: paced.yaml, sweep: {partitionsPerTopic: [1, 2]}, repeats: 1}");
        String prices = "{currency: EUR, perHour: 3.25, prices: [{labels: {partitionsPerTopic: 2}, perHour: 1}]}";
        console.write("prices.yaml", prices);

        assertThat(console.run("study cheap.yaml --results out --minimize costPerMonth"))
                .isEqualTo(2);
        assertThat(console.run("study cheap.yaml --results out --objective costPerMonth<9"))
                .isEqualTo(2);
        assertThat(console.err()).contains("needs a price list");
        assertThat(folder.resolve("out")).doesNotExist();

        assertThat(console.run("study cheap.yaml --results out --minimize costPerMonth --prices prices.yaml"))
                .as(console::out)
                .isZero();
        assertThat(console.out()).contains("Choose partitionsPerTopic=2.", "at least 730 EUR a month");
        assertThat(console.results("out").get(0).figure("costPerMonth")).contains(3.25 * 730);
        assertThat(console.results("out")).allMatch(run -> Cost.tariffOf(run).isEmpty());

        console.write("prices.yaml", prices.replace("perHour: 1", "perHour: 2"));
        assertThat(console.run("report out --prices prices.yaml --results later"))
                .isZero();
        assertThat(console.out()).contains("at least 1,460 EUR a month");
    }

    @Test
    void twoChoicesAreGatedOnTheirWinners() {
        console.run("study study.yaml --results base");
        console.run("study study.yaml --results dearer --sweep messageCount=100,400");
        console.run("study study.yaml --results other --maximize messageCount");

        assertThat(console.run("compare base dearer")).as(console::out).isEqualTo(3);
        assertThat(console.out()).contains("the base chose messageCount=200; the candidate chose messageCount=400");
        assertThat(console.run("compare dearer base")).as(console::out).isZero();
        assertThat(console.run("compare base other")).isEqualTo(2);
        assertThat(console.err()).contains("choose by different things");
    }

    @Test
    void aWorkloadAfterTheStudyReplacesItsOwn() throws IOException {
        console.write("mine.yaml", "{messageSize: 100, producerRate: 77, testDuration: 1s}");

        assertThat(console.plan("study study.yaml mine.yaml").findValuesAsText("producerRate"))
                .hasSize(6)
                .containsOnly("77");
    }

    @Test
    void aCasesScaleMultipliesTheWorkloads() throws IOException {
        console.write("grown.yaml", "{messageSize: 100, producerRate: 10, scale: 2, testDuration: 1s}");
        console.write("cases.yaml", "{drivers: a.yaml, workloads: grown.yaml, cases: {usual: , peak: {scale: 1.5}}}");

        assertThat(console.plan("study cases.yaml").findValues("scale"))
                .extracting(JsonNode::asDouble)
                .containsExactly(2.0, 3.0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--minimize mesageCount | did you mean messageCount?",
                "--minimize topics | add --sweep topics=A,B,C",
                "--minimize endToEnd.p99ms | did you mean endToEnd.p99Ms?",
                "--minimize publish.p99Ms --maximize publish.rate | choose by one figure",
                "--sweep keyDistributor=NO_KEY,RANDOM_NANO --minimize keyDistributor | not all numbers"
            })
    void aGoalThatCannotBeMetIsRefusedBeforeAnyRun(String flags, String advice) {
        assertThat(console.run("study study.yaml " + flags)).isEqualTo(2);
        assertThat(console.err()).contains(advice);
    }

    @Test
    void aMisspeltFigureThatOnlyARunCanShowEndsTheStudyAfterOneRun() throws IOException {
        console.write("a.yaml", "driverClass: " + RetryingDriver.class.getName());

        assertThat(console.run("study study.yaml --results out --minimize sink.retires --set producerRate=500"))
                .as(console::out)
                .isEqualTo(2);
        assertThat(console.err()).contains("did you mean sink.retries?");
        assertThat(console.results("out")).hasSize(1);
    }

    @Test
    void aDryRunOnATerminalEndsInThePlan() throws IOException {
        console.write("mine.yaml", "{messageSize: 100, producerRate: 77, warmupDuration: 0, testDuration: 1m}");
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(screen, true, StandardCharsets.UTF_8);

        new CommandLine(new Shell(stream, stream, folder, true)).run("study", "study.yaml", "mine.yaml", "--dry-run");

        assertThat(screen.toString(StandardCharsets.UTF_8))
                .contains("Plan: only those that the choice needs of 6 runs")
                .endsWith("(400 | 100 | 200), and as many again to confirm a winner\n");
    }

    /** Has a figure of its own. */
    public static final class RetryingDriver extends SinkDriver implements Observed {
        @Override
        public List<Probe> probes(List<String> topics, boolean lead) {
            return List.of(new Probe() {
                @Override
                public String name() {
                    return "sink";
                }

                @Override
                public void sample(MetricSink sink) {
                    sink.count(Metric.of("sink.retries", "msg", Metric.Better.LOWER, "retries"), 1);
                }
            });
        }
    }
}
