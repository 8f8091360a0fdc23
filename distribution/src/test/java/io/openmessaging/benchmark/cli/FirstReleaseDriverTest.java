package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example driver as the first release shipped it. Its sources here are never edited. */
class FirstReleaseDriverTest {
    private static final Path SOURCES =
            Path.of(System.getProperty("brokerlab.home"), "distribution/src/test/resources/first-release-driver");

    @Test
    void compilesAndRuns(@TempDir Path folder) throws IOException, InterruptedException {
        String libraries = System.getProperty("java.class.path");
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", libraries, "-d", folder.toString()));
        try (Stream<Path> sources = Files.list(SOURCES)) {
            for (Path source : sources.toList()) {
                javac.add(Files.copy(
                                source,
                                folder.resolve(source.getFileName().toString().replace(".txt", "")))
                        .toString());
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();

        Files.writeString(folder.resolve("d.yaml"), "{driverClass: com.example.filelog.FileLogDriver, sync: false}");
        Files.writeString(
                folder.resolve("w.yaml"),
                "{subscriptionsPerTopic: 1, messageSize: 100, messageCount: 50, warmupDuration: 0}");
        Path log = folder.resolve("log");
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        folder + File.pathSeparator + libraries,
                        "io.openmessaging.benchmark.Benchmark",
                        "--drivers=d.yaml",
                        "--results=out",
                        "w.yaml")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(run.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            run.destroyForcibly();
        }
        RunResult result = RunFiles.read(folder.resolve("out/runs/0001-w-d/run.json"));
        assertThat(result.status()).as(Files.readString(log)).isEqualTo(Status.COMPLETED);
        assertThat(result.totals().received()).isEqualTo(50);
    }
}
