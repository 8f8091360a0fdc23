package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.config.DescribedDriver;
import io.openmessaging.benchmark.config.OpaqueDriver;
import io.openmessaging.benchmark.config.secret.Fingerprints;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeEach
    void writeFiles() throws IOException {
        write(
                "w.yaml",
                "subscriptionsPerTopic: 0\nmessageSize: 100\nproducerRate: 1000\ntestDuration: 200ms\nwarmupDuration: 0\n");
        write("sink-a.yaml", "name: Sink\npassword: hunter2\ndriverClass: " + SinkDriver.class.getName());
        write("sink-b.yaml", "name: Sink\ndriverClass: " + SinkDriver.class.getName());
        write("broken.yaml", "driverClass: " + OpaqueDriver.class.getName());
        write("dead.yaml", "driverClass: " + DescribedDriver.class.getName());
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private int run(String line) {
        Shell shell = new Shell(
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                folder,
                false);
        return new CommandLine(shell).run(line.split(" "));
    }

    private String out() {
        return out.toString(StandardCharsets.UTF_8);
    }

    private String err() {
        return err.toString(StandardCharsets.UTF_8);
    }

    private List<String> names(String path) {
        return Arrays.stream(folder.resolve(path).toFile().list()).sorted().toList();
    }

    @Test
    void aDryRunPrintsOnlyTheResolvedRunsInOmbsOrder() throws IOException {
        write("z/a,1.yaml", Files.readString(folder.resolve("w.yaml")) + "colour: red\n");

        assertThat(
                        run(
                                "–drivers sink-a.yaml -d dead.yaml —dry-run --duration=20s --set name=a,b w.yaml z/a,1.yaml --set driver.x=1"))
                .isZero();

        JsonNode runs = new ObjectMapper().readTree(out()).get("runs");
        assertThat(runs)
                .extracting(run -> run.at("/driver/name").asText())
                .containsExactly("Sink", "dead", "Sink", "dead");
        assertThat(runs.findValuesAsText("testDuration")).containsOnly("20s");
        assertThat(runs.at("/0/workload/name").asText()).isEqualTo("a,b");
        assertThat(out()).startsWith("{").doesNotContain("hunter2");
        assertThat(err()).startsWith("Warning: z/a,1.yaml:6: colour");
        assertThat(folder.resolve("results")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --driver sink-a.yaml w.yaml                   | did you mean --drivers?
            -d sink- a.yaml w.yaml                        | sink-: no such file; did you mean sink-a.yaml?
            -d sink-a.yaml, sink-b.yaml w.yaml            | joined by commas with no spaces
            -d sink-a.yaml w.yml                          | w.yml: no such file; did you mean w.yaml?
            -d sink-a.yaml                                | no workload
            w.yaml                                        | no driver
            -d sink-a.yaml w.yaml --duration --keep       | --duration needs a value
            -d sink-a.yaml w.yaml --duration 20           | --duration: testDuration: '20' is not a duration
            -d sink-a.yaml w.yaml --set topics            | write KEY=VALUE
            -d sink-a.yaml w.yaml --results w.yaml        | cannot hold results
            -d sink-a.yaml w.yaml -o w.yaml/x.json        | cannot write in
            -d dead.yaml w.yaml --embedded --bootstrap-servers localhost:1 | keep one
            --csv nowhere                                 | nowhere
            """)
    void badInputExitsTwoAndLeavesNothing(String line, String message) {
        List<String> before = names(".");

        assertThat(run(line)).isEqualTo(2);

        assertThat(err()).contains(message).doesNotContain("\tat ");
        assertThat(names(".")).isEqualTo(before);
    }

    @Test
    void everyFilesProblemsAreReportedTogetherAndOnce() throws IOException {
        write("bad.yaml", "producerRat: 5\ntopics: 0\n");
        write("tab.yaml", "a:\n\tb: 1\n");

        assertThat(run("-d tab.yaml,nope.yaml,sink-a.yaml bad.yaml w.yaml")).isEqualTo(2);

        assertThat(err().lines().map(line -> line.split(": ")[1]))
                .containsExactly("bad.yaml:1", "bad.yaml:2", "tab.yaml:2", "nope.yaml");
    }

    @Test
    void aTextThatItsDriverDoesNotDeclareHarmlessIsMasked() {
        assertThat(run("-d dead.yaml w.yaml --dry-run --set=driver.pin=hunter2"))
                .isZero();
        assertThat(out()).contains("\"pin\" : \"***hidden-").doesNotContain("hunter2");
    }

    @Test
    void helpAndVersionExitZero() {
        assertThat(List.of(run("--help"), run("doctor -h"), run("--version"))).containsOnly(0);
        assertThat(out()).contains("-wf, --workers-file FILE", "bin/benchmark doctor", "Brokerlab ");
    }

    @Test
    void runsGetFoldersOfTheirOwnAndEarlierResultsStay() throws IOException {
        write("out/runs/0007-old/run.json", "old");

        assertThat(
                        run(
                                "-d sink-a.yaml,sink-b.yaml w.yaml --results out --label a=b,c --seed 7 --set driver.token=hunter3"))
                .as(err())
                .isZero();

        assertThat(names("out/runs")).containsExactly("0007-old", "0008-w-sink-a", "0009-w-sink-b");
        assertThat(names("out/omb")).hasSize(2);
        assertThat(folder.resolve("out/runs/0007-old/run.json")).hasContent("old");
        assertThat(RunFiles.read(folder.resolve("out/runs/0008-w-sink-a/run.json"))
                        .spec()
                        .command())
                .map(Fingerprints::withoutCredentials)
                .containsExactly(
                        "--drivers",
                        "sink-a.yaml",
                        "--label",
                        "a=b,c",
                        "--set",
                        "driver.token=***",
                        "--seed",
                        "7",
                        "w.yaml");
    }

    @Test
    void aBrokenRunExitsOneAndDoesNotStopTheNext() throws IOException {
        assertThat(run("-d broken.yaml,sink-a.yaml w.yaml --results out")).isEqualTo(1);

        assertThat(RunFiles.read(folder.resolve("out/runs/0002-w-Sink/run.json"))
                        .status())
                .isEqualTo(Status.COMPLETED);
        assertThat(out() + err()).contains("planted failure").doesNotContain("\tat ");
    }

    @Test
    void aFailedCheckExitsThreeAndOmbsJsonGoesToTheCurrentFolder() {
        assertThat(run("-d sink-a.yaml w.yaml --set driver.reject=true"))
                .as(out())
                .isEqualTo(3);

        assertThat(names(".")).anyMatch(name -> name.matches("w-Sink-.*\\.json"));
        assertThat(names("results")).hasSize(1);
    }

    @Test
    void anObjectiveDecidesTheStatusAndIsSavedForCi() {
        String line = "-d sink-a.yaml w.yaml --set producerRate=50 --set objectives=totals.failed=0 --objective ";

        assertThat(run(line + "totals.sent<1 --results missed")).isEqualTo(3);
        assertThat(run(line + "totals.sent<1 --objective totals.sent<1M")).isZero();
        assertThat(run(line + "publish.p99Ms<1h")).isEqualTo(4);
        assertThat(run(line + "publish.p99<1")).isEqualTo(2);
        assertThat(folder.resolve("missed/objectives.xml")).content().contains("tests=\"3\" failures=\"1\"");
    }

    @Test
    void strictCountsAWarningAsAFailure() {
        // Ten messages are too few for the percentile that the run is judged on.
        String line = "-d sink-a.yaml w.yaml --set producerRate=50 --metric publish.p99Ms";

        assertThat(List.of(run(line), run(line + " --strict"))).containsExactly(0, 3);
    }

    @Test
    void anInterruptSavesTheRunAndSkipsTheRest() throws Exception {
        FutureTask<Integer> command =
                new FutureTask<>(() -> run("-d sink-a.yaml,sink-b.yaml w.yaml --duration 1h --results out"));
        Thread thread = new Thread(command);
        thread.start();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> command.isDone() || out().contains("Starting benchmark traffic"));

        thread.interrupt();

        assertThat(command.get()).isEqualTo(130);
        assertThat(names("out/runs")).containsExactly("0001-w-sink-a");
        assertThat(RunFiles.read(folder.resolve("out/runs/0001-w-sink-a/run.json"))
                        .status())
                .isEqualTo(Status.INTERRUPTED);
    }

    @Test
    void doctorPrintsTheChecksAndFailsOnAFailedOne() {
        assertThat(run("doctor --drivers sink-a.yaml")).isZero();
        assertThat(run("doctor --drivers dead.yaml w.yaml")).isEqualTo(2);
        assertThat(out()).contains("nothing listens there");
    }
}
