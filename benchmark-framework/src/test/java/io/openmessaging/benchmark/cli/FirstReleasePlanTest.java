package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plans here were written by the first release, whose default warm-up and order of sides were different. */
class FirstReleasePlanTest {
    private static final String COUNTED = """
study 6f8099ef-4b78-410c-be76-749961105095 seed 649400583
75072d5f3942 1 (counted on a, topics=1, repeat 1)
28e40e891316 2 (counted on a, topics=2, repeat 1)
28e40e891316 3 (counted on a, topics=2, repeat 2)
75072d5f3942 4 (counted on a, topics=1, repeat 2)
75072d5f3942 5 (counted on a, topics=1, repeat 3)
28e40e891316 6 (counted on a, topics=2, repeat 3)
""";
    private static final String TIMED = """
study df9b2f8d-6dff-4876-8468-39a29a4503f0 seed 495908396
406b15f0e02a 1 (timed on a, repeat 1)
""";
    private static final String[] HOOK = {"--before-each", "test -f ready"};

    private final Path folder;
    private final Console console;

    FirstReleasePlanTest(@TempDir Path folder) {
        this.folder = folder;
        console = new Console(folder);
    }

    @BeforeEach
    void writeFiles() throws IOException {
        console.write("ready", "");
        console.write("a.yaml", "driverClass: " + SinkDriver.class.getName());
        console.write("counted.yaml", "{subscriptionsPerTopic: 0, messageSize: 100, messageCount: 10}");
        console.write("timed.yaml", "{subscriptionsPerTopic: 0, messageSize: 100, producerRate: 10, testDuration: 1s}");
    }

    @Test
    void aCountedStudyFinishesInItsOwnOrderAndWithoutAWarmUp() throws IOException {
        console.write("out/plan.txt", COUNTED);
        console.run("-d a.yaml counted.yaml --sweep topics=1,2 --repeats 3 --resume out", HOOK);
        List<RunResult> runs = console.results("out");
        assertThat(runs).extracting(RunResult::status).hasSize(6).containsOnly(Status.COMPLETED);
        assertThat(runs).allSatisfy(run -> {
            assertThat(run.spec().workload().text("warmupDuration")).contains("0s");
            assertThat(COUNTED)
                    .contains(" %d (%s, repeat %d)"
                            .formatted(
                                    run.spec().placement().number(),
                                    run.spec().placement().describe(),
                                    run.spec().placement().repeat()));
        });
    }

    @Test
    void aTimedStudyKeepsItsMinuteAndRefusesOtherChanges() throws IOException {
        console.write("out/plan.txt", TIMED);
        String line = "-d a.yaml timed.yaml --resume out";
        assertThat(console.plan(line, HOOK).findValuesAsText("warmupDuration")).containsExactly("1m");
        assertThat(List.of(console.run(line + " --duration 2s", HOOK), console.run(line + " --warmup 5s", HOOK)))
                .containsOnly(2);
        console.write("out/plan.txt", TIMED.replaceFirst("\n", " format 2\n"));
        assertThat(console.run(line, HOOK)).isEqualTo(2);
        assertThat(console.err()).contains("differs from the saved plan's");
    }

    @Test
    void aStudyWithSecretsResumesComparesAndIsMaskedAsTodays() throws IOException {
        console.write("d.yaml", """
                driverClass: io.openmessaging.benchmark.cli.SinkDriver
                batch: 100
                password: hunter2-a
                url: amqp://guest:hunter2-b@localhost/?heartbeat=5&token=hunter2-c
                redisPass: hunter2-d
                jaasConfig: hunter2-e
                clientConfig: |
                  # tuned
                  acks=all
                  ssl.key.password=hunter2-f
                """);
        console.write(
                "w.yaml",
                "{subscriptionsPerTopic: 0, messageSize: 100, producerRate: 100, testDuration: 200ms, warmupDuration: 0}");
        console.write("out/plan.txt", """
                study 31d1f086-e7d5-4b7d-8416-6bc894617d69 seed 60072840
                943afe255806 1 (w on one, repeat 1)
                cfbb159f4f05 2 (w on two, repeat 1)
                """);
        console.run(
                "-d d.yaml w.yaml --resume out --label auth=x --variant one:driver.mode=fast --variant two:word=hunter2-i",
                "--label=db_password=two hunter2-g",
                "--before-each=: -u admin:hunter2-h");
        List<RunResult> today = console.results("out");
        ObjectMapper json = new ObjectMapper();
        ObjectNode saved = (ObjectNode)
                json.readTree(getClass().getResource("/format-1/fault.json").openStream());
        saved.withObjectProperty("spec")
                .set("workload", json.valueToTree(today.get(0).spec().workload()));
        saved.withObjectProperty("spec").setAll((ObjectNode) json.readTree("""
                {"embedded": false,
                 "driver": {"name": "d", "driverClass": "io.openmessaging.benchmark.cli.SinkDriver", "batch": 100,
                  "password": "***", "url": "amqp://***@localhost/?heartbeat=5&token=***", "redisPass": "hunter2-d",
                  "jaasConfig": "***", "clientConfig": "acks=all\\nssl.key.password=***\\n", "mode": "fast"},
                 "command": ["--label", "db_password=*** hunter2-g", "--before-each", ": -u admin:hunter2-h"]}"""));
        console.write("run.json", saved.toString());
        SavedSpec then = RunFiles.read(folder.resolve("run.json")).spec();

        assertThat(Difference.between(then, today.get(0).spec())).isEmpty();
        assertThat(Difference.between(then, today.get(1).spec()))
                .extracting(Difference::key)
                .containsExactly("driver.mode");
        assertThat(json.writeValueAsString(then)).doesNotContain("hunter2");
    }
}
