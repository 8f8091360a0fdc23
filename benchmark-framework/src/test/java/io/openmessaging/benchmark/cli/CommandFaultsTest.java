package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.secret.CommandMask;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandFaultsTest {
    private static final String LOAD =
            "subscriptionsPerTopic: 0\nmessageSize: 100\nproducerRate: 100\ntestDuration: 200ms\nwarmupDuration: 0\n";

    @TempDir
    Path folder;

    private Console console;

    @BeforeEach
    void writeFiles() throws IOException {
        console = new Console(folder);
        console.write("w.yaml", LOAD);
        console.write("a.yaml", "driverClass: " + SinkDriver.class.getName());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "faults: [{type: command, at: 0s, run: touch ran}]",
                "Faults: [{TYPE: Command, before: true, RUN: touch ran}]",
                "faults: [{type: command, at: '= 50ms * 2', run: touch ran}]",
                "faults: [{type: '${NO_SUCH_VARIABLE:-command}', at: 0s, run: touch ran}]"
            })
    void aWorkloadFileRunsNoCommandEvenInAStudyThatDoes(String faults) throws IOException {
        console.write("w.yaml", LOAD + faults);
        console.write("s.yaml", "drivers: a.yaml\nworkloads: w.yaml\nat: {0s: 'true'}");

        for (String line : List.of("-d a.yaml w.yaml --set messageSize=200", "study s.yaml")) {
            assertThat(console.run(line)).isEqualTo(2);
            assertThat(console.err()).contains("w.yaml:6", "a workload file cannot run a command");
        }
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void givenFaultsReplaceAllOfAWorkloadsOwn() throws IOException {
        console.write("w.yaml", LOAD + "FAULTS: [{type: command, at: 0s, run: touch ran}]");

        assertThat(console.plan("-d a.yaml w.yaml", "--set", "faults=[{type: command, at: 50ms, run: true}]")
                        .at("/0/workload/faults")
                        .findValuesAsText("at"))
                .containsExactly("50ms");
    }

    @Test
    void aStudysCommandsRunInItsFolderWithItsValuesAndAreSavedNowhere() throws IOException {
        console.write("lab/s.yaml", """
                drivers: ../a.yaml
                workloads: ../w.yaml
                sweep: {server: [one]}
                faults:
                  - {type: command, name: stop, at: 0s, for: 50ms, run: 'echo "stop ${BROKERLAB_SERVER}" >>done # hunter2',
                     undo: '(until [[ -e over ]]; do sleep 0.05; done; echo lives >>done) & echo start >>done # hunter2'}
                """);

        console.run("study lab/s.yaml --results out");
        console.write("lab/over", "");

        assertThat(console.results("out").get(0).completed()).as(console::out).isTrue();
        org.awaitility.Awaitility.await()
                .untilAsserted(() -> assertThat(folder.resolve("lab/done")).hasContent("stop one\nstart\nlives"));
        assertNothingHolds("hunter2");
    }

    @Test
    void anUndoThatFailsIsKeptMaskedAndCleanOnlyPrintsIt() throws IOException {
        String faults =
                "faults=[{type: command, at: 0s, run: 'true', undo: 'echo >>tries; false broker-1 --password hunter2'}]";

        assertThat(console.run("-d a.yaml w.yaml --results out --set", faults)).isEqualTo(1);
        assertThat(console.out()).contains("undoing command failed", "was not undone");
        console.run("clean out");

        assertThat(console.out()).contains("cd " + folder + "; echo >>tries; false broker-1 --password ***");
        assertThat(Files.readString(folder.resolve("tries"))).isEqualTo("\n");
        assertNothingHolds("hunter2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{type: command, at: 0s}                            | it needs a command",
                "{type: command, at: 0s, run: a, name: ../b}        | a name has up to 60",
                "{type: command, at: 0s, run: a, group: b}          | consumer-pause and consumer-restart only",
                "{type: consumer-pause, at: 0s, group: biling}      | there is no group biling; the groups are group-1",
                "{type: consumer-pause, before: true}               | write 'at'",
                "{type: consumer-restart, at: 0s}                   | has no consumer-restart",
                "{type: planted-move, at: 0s}                       | has no planted-move",
                "{type: planted-move, before: true}                 | would be over before the load",
                "{type: broker-kill, at: 0s}                        | only with --embedded",
                "{type: command, at: 0s, run: a, name: x}, {type: command, at: 0s, run: a, name: x} | rename one"
            })
    void aFaultThatCannotWorkIsRefusedBeforeAnythingStarts(String faults, String cause) {
        assertThat(console.run(
                        "-d a.yaml w.yaml --results out --set subscriptionsPerTopic=1 --set",
                        "faults=[" + faults + "]"))
                .isEqualTo(2);
        assertThat(console.err()).contains("--set faults", cause);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "ssh -p 2222 broker-1 sudo systemctl start kafka    | ssh -p 2222 broker-1 sudo systemctl start kafka",
                "kubectl scale sts/kafka --replicas=3 --token=a1 -n x | kubectl scale sts/kafka --replicas=3 --token=*** -n x",
                "curl -u me:pw -H 'Authorization: Bearer abc' h     | curl -u *** -H 'Authorization: Bearer ***' h",
                "tool --api-key 'a b' --password $PASSWORD          | tool --api-key *** --password $PASSWORD",
                "mysql -phunter2; sshpass -p hunter2 ssh h          | mysql -p***; sshpass -p *** ssh h",
                "PASSWORD=hunter2 start Zx81kQ0pLm4Tt7Ab9           | PASSWORD=*** start ***"
            })
    void aSavedUndoLosesItsSecretsAndNothingElse(String command, String shown) {
        assertThat(CommandMask.of(command, new Secrets(Settings.EMPTY))).isEqualTo(shown);
    }

    private void assertNothingHolds(String secret) throws IOException {
        assertThat(console.out() + console.err()).doesNotContain(secret);
        try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(secret));
        }
    }
}
