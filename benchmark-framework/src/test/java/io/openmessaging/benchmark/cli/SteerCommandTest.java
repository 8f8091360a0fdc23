package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.config.BadInputException;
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

class SteerCommandTest {
    /** Longer than a socket's address may be. */
    private static final String OUT = "results-" + "x".repeat(120);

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
        Console console = new Console(folder);
        SteerSocket.Request end = new SteerSocket.Request(List.of(), true);
        console.write("a.yaml", "driverClass: " + SinkDriver.class.getName());
        console.write(
                "w.yaml",
                "{subscriptionsPerTopic: 0, messageSize: 100, producerRate: 100, warmupDuration: 0, testDuration: 1h,"
                        + " sampleInterval: 100ms}");

        for (String flag : List.of("--results", "--resume")) {
            FutureTask<Integer> command = new FutureTask<>(() -> console.run("-d a.yaml w.yaml " + flag + " " + OUT));
            Thread thread = new Thread(command);
            thread.start();
            try {
                await().atMost(Duration.ofMinutes(1))
                        .ignoreException(BadInputException.class)
                        .until(() -> SteerSocket.ask(folder.resolve(OUT), end).done());
                assertThat(command.get(1, TimeUnit.MINUTES)).as(console::err).isZero();
            } finally {
                thread.interrupt();
            }

            assertThat(console.out()).contains("The measured time ends at ", "Steered: run 1", "--duration");
        }

        assertThat(console.results(OUT)).hasSize(2).allMatch(run -> run.completed() && !run.completedAsPlanned());
        assertThat(folder.resolve(OUT).toFile().list()).doesNotContain(SteerSocket.FILE, ResultsFolder.LIVE_SCRIPT);
        assertThat(console.run("compare " + OUT + " " + OUT)).isEqualTo(2);
        assertThat(console.err()).contains("only steered runs");
    }
}
