package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.run.steer.SteerSocket;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteerCommandTest {
    /** Longer than a socket's address may be. */
    private static final String OUT = "results-" + "x".repeat(120);

    private static final SteerSocket.Request END = new SteerSocket.Request(List.of(), true);

    @TempDir
    Path folder;

    @Test
    void aFolderWithoutARunOrARequestWithoutOneChangeIsRefused() throws IOException {
        Console console = new Console(folder);
        assertThat(console.run("steer . --end")).isEqualTo(2);
        assertThat(console.err()).contains("no run is under way");
        assertThat(console.run("steer . --end --set scale=2")).isEqualTo(2);
        assertThat(console.err()).contains("either --set or --end");

        // As a command that was killed leaves it.
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(folder.resolve(SteerSocket.FILE)))
                .close();
        assertThat(console.run("steer . --end")).isEqualTo(2);
        assertThat(console.err()).contains("no run is under way");
    }

    @Test
    void aRunThatWasEndedEarlyIsNotThePlannedOneToAGateOrToResume() throws Exception {
        Console console = withFiles();
        for (String flag : List.of("--results", "--resume")) {
            steer(console, "-d a.yaml w.yaml " + flag + " " + OUT, END);
            assertThat(console.out()).contains("The measured time ends at ", "Steered: run 1", "testDuration=");
        }

        assertThat(console.results(OUT)).hasSize(2).allMatch(run -> run.completed() && !run.completedAsPlanned());
        assertThat(folder.resolve(OUT).toFile().list()).doesNotContain(SteerSocket.FILE, ResultsFolder.LIVE_SCRIPT);
        assertThat(console.run("compare " + OUT + " " + OUT)).isEqualTo(2);
        assertThat(console.err()).contains("only steered runs");
        assertThat(console.results(OUT + "/omb"))
                .allSatisfy(twin -> assertThat(twin.placement().workload()).contains("steered"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "study s.yaml --only 3",
                "-d a.yaml w.yaml --variant long:testDuration=2h",
                "-d a.yaml w.yaml --sweep rateSchedule=[]"
            })
    void theCommandRepeatsTheRunWhateverGaveItsTimes(String line) throws Exception {
        Console console = withFiles();
        // Its first run has no rate for a schedule to change.
        console.write(
                "s.yaml",
                "{drivers: [a.yaml], workloads: [w.yaml], sweep: {producerRate: [max, 100], testDuration: [1h, 2h]}}");
        steer(console, line + " --results " + OUT, new SteerSocket.Request(List.of("producerRate=300"), false), END);
        SavedSpec steered = console.results(OUT).get(0).spec();
        List<String> command = steered.command();

        JsonNode again = console.plan(
                command.get(0) + " " + command.get(1),
                command.subList(2, command.size()).toArray(String[]::new));

        assertThat(again).hasSize(1);
        assertThat(again.get(0).get("workload")).hasToString(new ObjectMapper().writeValueAsString(steered.workload()));
    }

    private Console withFiles() throws IOException {
        Console console = new Console(folder);
        console.write("a.yaml", "driverClass: " + SinkDriver.class.getName());
        console.write(
                "w.yaml",
                "{name: w, subscriptionsPerTopic: 0, messageSize: 100, producerRate: 100, warmupDuration: 0,"
                        + " testDuration: 1h, sampleInterval: 100ms}");
        return console;
    }

    private void steer(Console console, String line, SteerSocket.Request... requests) throws Exception {
        FutureTask<Integer> command = new FutureTask<>(() -> console.run(line));
        Thread thread = new Thread(command);
        thread.start();
        try {
            for (SteerSocket.Request request : requests) {
                await().atMost(Duration.ofMinutes(1))
                        .ignoreException(BadInputException.class)
                        .until(() ->
                                SteerSocket.ask(folder.resolve(OUT), request).done());
            }
            assertThat(command.get(1, TimeUnit.MINUTES)).as(console::err).isZero();
        } finally {
            thread.interrupt();
        }
    }
}
