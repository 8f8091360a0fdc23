package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A third party's driver that overwrites each payload's first 8 bytes, from {@code drivers/nats}, on a real server. */
@Tag("long")
class NatsDriverIT {
    private static final int MESSAGES = 2000;

    @TempDir
    static Path shared;

    private static Path jar;
    private static int port;
    private static Process server;

    @TempDir
    Path folder;

    @BeforeAll
    static void startServer() throws IOException {
        // Debian puts it where an ordinary user's PATH does not reach.
        Optional<Path> program = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(directory -> Path.of(directory, "nats-server"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), "nats-server is not installed");
        jar = OtherJars.build(shared.resolve("nats.jar"), OtherJars.source("nats/NatsDriver"));
        port = FreePorts.find(1).get(0);
        Path log = shared.resolve("server.log");
        server = new ProcessBuilder(program.get().toString(), "--addr", FreePorts.HOST, "--port", String.valueOf(port))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().atMost(Launch.PATIENCE)
                .untilAsserted(() -> assertThat(log).content().contains("Server is ready"));
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.destroyForcibly().onExit().join();
        }
    }

    @Test
    void inOneProcess() throws Exception {
        assertOnlyDroppedMessagesAreLost("");
    }

    @Test
    void onTwoWorkers() throws Exception {
        try (Launch first = worker("first");
                Launch second = worker("second")) {
            List<RunResult> results = assertOnlyDroppedMessagesAreLost(" -w " + first.url() + "," + second.url());

            assertThat(results)
                    .allSatisfy(result -> assertThat(result.workers()).hasSize(2));
        }
    }

    private Launch worker(String name) throws IOException {
        OtherJars.install(folder.resolve(name + "/drivers/nats"), jar);
        return Launch.worker(folder.resolve(name));
    }

    private List<RunResult> assertOnlyDroppedMessagesAreLost(String workers) throws Exception {
        OtherJars.install(folder.resolve("drivers/nats"), jar);
        String driver = "{driverClass: nats.NatsDriver, port: " + port;
        Files.writeString(folder.resolve("whole.yaml"), driver + ", name: whole}");
        Files.writeString(folder.resolve("lossy.yaml"), driver + ", name: lossy, dropOneIn: 100}");
        Files.writeString(folder.resolve("workload.yaml"), """
                messageSize: 100
                producersPerTopic: 2
                subscriptionsPerTopic: 1
                consumerPerSubscription: 2
                producerRate: 1000
                messageCount: %d
                warmupDuration: 0s
                settleTimeout: 6s
                """.formatted(MESSAGES));
        String command = "-d whole.yaml,lossy.yaml workload.yaml --results out -o omb.json" + workers;
        try (Launch launch = new Launch(folder, command)) {
            List<RunResult> results = launch.assertExits(3).results();

            assertThat(launch.output()).contains("The driver changes payloads, so stamps go at byte 16");
            assertThat(results).hasSize(2);
            assertLost(results.get(0), 0, "all 2,000 acknowledged messages arrived, whole and once");
            assertLost(results.get(1), MESSAGES / 100, "20 acknowledged messages were lost");
            JsonNode omb =
                    new ObjectMapper().readTree(folder.resolve("omb.json").toFile());
            double published = omb.get("publishRate").get(0).asDouble();
            assertThat(omb.get("consumeRate").get(0).asDouble())
                    .isPositive()
                    .isCloseTo(published, within(published / 2));
            return results;
        }
    }

    private static void assertLost(RunResult result, long lost, String words) {
        Totals totals = result.totals();
        assertThat(List.of(totals.acknowledged(), totals.received(), totals.lost()))
                .containsExactly((long) MESSAGES, MESSAGES - lost, lost);
        assertThat(List.of(totals.unread(), totals.damaged(), totals.foreign(), totals.duplicated()))
                .containsOnly(0L);
        assertThat(result.summary()).containsEntry("endToEnd.count", (double) (MESSAGES - lost));
        assertThat(result.check("delivery").orElseThrow().detail()).startsWith(words);
    }
}
