package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.config.DescribedDriver;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StudyRunTest {
    @TempDir
    Path folder;

    private Console console;

    @BeforeEach
    void writeFiles() throws IOException {
        console = new Console(folder);
        console.write(
                "w.yaml",
                "subscriptionsPerTopic: 0\nmessageSize: 100\nproducerRate: 1000\ntestDuration: 100ms\nwarmupDuration: 0");
        console.write("a.yaml", "driverClass: " + SinkDriver.class.getName());
    }

    private void assertRepeatedByItsCommand(RunResult run) throws IOException {
        List<String> command = run.spec().command();
        JsonNode again = console.plan(
                command.get(0) + " " + command.get(1), command.stream().skip(2).toArray(String[]::new));

        assertThat(again).hasSize(1);
        assertThat(again.get(0).get("workload"))
                .isEqualTo(new ObjectMapper().valueToTree(run.spec().workload()));
        assertThat(again.get(0).get("driver"))
                .isEqualTo(new ObjectMapper().valueToTree(run.spec().driver()));
    }

    @Test
    void eachPartIsJudgedByItsOwnMetricAlsoInALaterReport() throws IOException {
        console.write("study.yaml", """
                title: Sizing <b>
                question: How much?
                drivers: a.yaml
                workloads: w.yaml
                results: out
                parts:
                  rates:
                    sweep: {producerRate: [500, 1500]}
                    metric: publish.MiBps
                    question: Is more more?
                  topics:
                    variants: {one: , two: {topics: 2}}
                    metric: publish.maxMs
                """);

        assertThat(console.run("study study.yaml")).as(console::err).isZero();
        assertThat(console.out()).contains("Plan: 4 runs", "Run 2 of 4: rates on a, producerRate=1500; about ");
        assertThat(console.out())
                .contains("Report: " + folder.resolve("out/report.html"))
                .doesNotContain("Pub rate");
        assertThat(folder.resolve("out/benchmark.log")).content().contains("Aggregated Pub Latency");
        assertThat(console.run("report out --results later")).isZero();

        for (String results : List.of("out", "later")) {
            JsonNode comparisons = new ObjectMapper()
                    .readTree(folder.resolve(results + "/comparison.json").toFile());
            assertThat(comparisons.findValuesAsText("metric")).containsExactly("publish.MiBps", "publish.maxMs");
            assertThat(comparisons.findValuesAsText("candidate")).contains("rates, producerRate=1500", "topics, two");
            assertThat(comparisons.at("/comparisons/0/ratio").asDouble()).isGreaterThan(1);
            assertThat(Files.readString(folder.resolve(results + "/report.html")))
                    .contains("<h1>Sizing &lt;b&gt;</h1>", "How much?", "rates: Is more more?");
        }
        assertRepeatedByItsCommand(console.results("out").get(3));
    }

    @Test
    void valuesReachCommandsOnlyAsVariablesAndNothingOutlivesTheRun() throws IOException {
        assertThat(console.run(
                        "-d a.yaml w.yaml --results out --variant big:topics=2",
                        "--sweep",
                        "diskType=$(touch spliced)\\, x",
                        "--before-each",
                        "echo \"$BROKERLAB_VARIANT $BROKERLAB_DISK_TYPE\"; (sleep 600 & echo $! >pid)",
                        "--at",
                        "0=kill -0 $(<pid) && echo alive"))
                .as(console::out)
                .isZero();

        Path run = folder.resolve("out/runs/0001-w-big-touch-spliced-x");
        assertThat(run.resolve("before-each.log")).hasContent("big $(touch spliced), x");
        assertThat(run.resolve("at-0s.log")).hasContent("alive");
        assertThat(folder.resolve("spliced")).doesNotExist();
        assertChildIsGone();
        assertThat(console.results("out").get(0).phases())
                .extracting(Phase::name)
                .contains("at 0s");
        assertRepeatedByItsCommand(console.results("out").get(0));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void whatACommandDetachesCanStillPrintAfterTheRun() throws IOException {
        console.write(
                "detached.sh",
                "set -e; touch up; for _ in {1..2400}; do [[ -e over ]] && break; sleep 0.05; done;"
                        + " for _ in 1 2 3; do seq 100000; done; touch survived");
        String command = "setsid bash detached.sh & until [[ -e up ]]; do sleep 0.05; done; printf unended; exit 7";

        assertThat(console.run("-d a.yaml w.yaml --results out --before-each", command))
                .isEqualTo(1);
        console.write("over", "");

        assertThat(console.err()).contains("exited with status 7: unended (see before-each.log)");
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("survived")));
        assertThat(folder.resolve("out/runs/0001-w-a/before-each.log")).hasContent("unended");
    }

    private void assertChildIsGone() throws IOException {
        long pid = Long.parseLong(Files.readString(folder.resolve("pid")).strip());
        assertThat(ProcessHandle.of(pid).flatMap(child -> child.info().command()))
                .isEmpty();
    }

    @Test
    void aCommandThatStillHangsAtTheEndFailsItsRun() throws IOException {
        assertThat(console.run(
                        "-d a.yaml w.yaml --results out --command-timeout 1s --at", "0=sleep 600 & echo $! >pid; wait"))
                .isEqualTo(1);

        assertThat(console.results("out").get(0).failure()).contains("at 0s failed", "had not ended after 1s");
        assertChildIsGone();
    }

    @Test
    void aCheckThatCannotTellGivesStatus4UnderStrict() {
        StudyOutcome outcome = new StudyOutcome(
                List.of(Runs.of("a").check(Check.unknown("delivery", "")).run(1)), 0, 0, false);

        assertThat(ExitStatus.of(outcome, Findings.of(outcome.results()), false).code())
                .isZero();
        assertThat(ExitStatus.of(outcome, Findings.of(outcome.results()), true).code())
                .isEqualTo(4);
    }

    @Test
    void aPlanThatWasSavedInAnotherOrderIsResumedInThatOrder() throws IOException {
        String line = "-d a.yaml w.yaml --sweep topics=1,2 --before-each";
        String command = "[[ -e mended ]] && echo $BROKERLAB_TOPICS >>seen";
        assertThat(console.run(line, command, "--results", "out")).isEqualTo(1);
        List<String> plan = Files.readAllLines(folder.resolve("out/plan.txt"));
        Files.write(
                folder.resolve("out/plan.txt"),
                List.of(
                        plan.get(0),
                        plan.get(2).replace(" 2 (", " 1 ("),
                        plan.get(1).replace(" 1 (", " 2 (")));
        console.write("mended", "");

        console.run(line, command, "--resume", "out");

        assertThat(folder.resolve("seen")).hasContent("2\n1");
    }

    @Test
    void thePreflightComesAfterBeforeEach() throws IOException {
        console.write("dead.yaml", "driverClass: " + DescribedDriver.class.getName());

        assertThat(console.run("-d dead.yaml w.yaml --before-each", "touch started"))
                .isEqualTo(2);

        assertThat(folder.resolve("started")).exists();
    }

    @Test
    void resumingRepeatsOnlyWhatDidNotCompleteAndKeepsTheFailuresInTheAnswer() throws IOException {
        String line = "-d a.yaml w.yaml --sweep topics=1,2 --before-each";
        String command =
                "echo $BROKERLAB_TOPICS >>seen; [[ $BROKERLAB_TOPICS = 2 || -e mended ]] || { echo no disk; exit 7; }";

        assertThat(console.run(line, command, "--results", "out")).isEqualTo(1);
        assertThat(console.results("out"))
                .extracting(RunResult::status)
                .containsExactly(Status.FAILED, Status.COMPLETED);
        assertThat(console.results("out").get(0).failure()).contains("exited with status 7: no disk");

        assertThat(console.run(line, command, "--resume", "out", "--set", "messageSize=99"))
                .isEqualTo(2);
        assertThat(console.err()).contains("run 1 (w on a, topics=1, repeat 1) differs");

        console.write("mended", "");
        assertThat(console.run(line, command, "--resume", "out"))
                .as(console::err)
                .isZero();
        assertThat(console.run(line, command, "--resume", "out")).isZero();

        assertThat(folder.resolve("seen")).hasContent("1\n2\n1");
        assertThat(console.results("out"))
                .extracting(RunResult::status)
                .containsExactly(Status.FAILED, Status.COMPLETED, Status.COMPLETED);
        assertThat(console.out()).contains("1 of 2 attempts of topics=1 failed");
        assertThat(folder.resolve("out/report.html"))
                .content()
                .contains("1 of 2 attempts of topics=1 failed", "no disk");
        assertThat(Files.readAllLines(folder.resolve("out/summary.csv"))).hasSize(4);
        assertThat(Files.readString(folder.resolve("out/comparison.json"))).contains("\"paired\" : true");
    }
}
