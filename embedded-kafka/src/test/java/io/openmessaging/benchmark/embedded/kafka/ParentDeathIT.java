package io.openmessaging.benchmark.embedded.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ParentDeathIT {
    private static final Duration LIMIT = Duration.ofSeconds(90);

    @Test
    void aBrokerOutlivesCtrlCButNotItsParentEvenWhilePaused(@TempDir Path temp, @TempDir Path logs) throws Exception {
        // A process group of its own, as a terminal gives a command.
        Process parent = new ProcessBuilder(
                        "setsid",
                        "env",
                        "--default-signal=INT,HUP",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + temp,
                        "-Dbrokerlab.home=" + System.getProperty("brokerlab.home"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Parent.class.getName(),
                        logs.toString())
                .redirectError(logs.resolve("parent.log").toFile())
                .start();
        try (BufferedReader output = parent.inputReader()) {
            String address = output.readLine();
            List<ProcessHandle> children = parent.descendants().toList();
            assertThat(temp).isDirectoryRecursivelyContaining("glob:**/meta.properties");

            assertThat(new ProcessBuilder(
                                    "bash", "-c", "kill -INT -- -$0 && kill -HUP -- -$0", String.valueOf(parent.pid()))
                            .start()
                            .waitFor())
                    .isZero();

            assertThat(output.readLine()).isEqualTo("cleaning up");
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
                assertThat(admin.describeCluster().nodes().get()).hasSize(1);
            }
            assertThat(children).isNotEmpty().allMatch(ParentDeathIT::runs);

            // A stopped process cannot see its parent go.
            parent.getOutputStream().close();
            assertThat(output.readLine()).isEqualTo("paused");
            parent.destroyForcibly();
            await().atMost(LIMIT).until(() -> children.stream().noneMatch(ParentDeathIT::runs));
            assertThat(temp).isEmptyDirectory();
        } finally {
            parent.destroyForcibly();
        }
    }

    /** In a container that reaps no orphans, an ended process stays listed, but without its command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    /** Starts a broker, and never finishes cleaning up. */
    static final class Parent {
        public static void main(String[] arguments) throws IOException {
            Service kafka = new EmbeddedKafkaProvider().start(Settings.EMPTY, Path.of(arguments[0]));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                System.out.println("cleaning up");
                new CompletableFuture<>().join();
            }));
            System.out.println(kafka.address());
            System.in.read();
            try (Suspension unused = new Suspension(kafka.processes().get("broker-1"))) {
                System.out.println("paused");
                new CompletableFuture<>().join();
            }
        }
    }
}
