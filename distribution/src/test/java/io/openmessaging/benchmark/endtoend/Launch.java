package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** One {@code bin/benchmark} process, in a working folder and with a temporary folder of its own. */
public final class Launch implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final Pattern LISTENING = Pattern.compile("http://[\\w.]+:\\d+");

    private final Path folder;
    private final Process process;

    /** The arguments are split at spaces. */
    public Launch(Path folder, String arguments) throws IOException {
        this(folder, "benchmark", arguments, Map.of());
    }

    /** Any script of {@code bin/}, with variables that replace the usual ones. */
    public Launch(Path folder, String script, String arguments, Map<String, String> variables) throws IOException {
        this(folder, script, List.of(arguments.split(" +")), variables);
    }

    Launch(Path folder, String script, List<String> arguments, Map<String, String> variables) throws IOException {
        this.folder = folder;
        List<String> command = new ArrayList<>(
                List.of(Installation.home().resolve("bin/" + script).toString()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.txt").toFile());
        builder.environment().put("HEAP_OPTS", "-Xmx512m");
        builder.environment()
                .put(
                        "JVM_OPTS",
                        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir="
                                + Files.createDirectories(temporary()));
        builder.environment().putAll(variables);
        process = builder.start();
    }

    public Path temporary() {
        return folder.resolve("tmp");
    }

    public Process process() {
        return process;
    }

    public String output() {
        return org.assertj.core.util.Files.contentOf(
                folder.resolve("output.txt").toFile(), StandardCharsets.UTF_8);
    }

    /** A worker on free ports, in a new folder. */
    static Launch worker(Path folder) throws IOException {
        return new Launch(Files.createDirectories(folder), "benchmark-worker", "-p 0 -sp 0", Map.of());
    }

    /** Of a worker, once it listens. */
    String url() {
        return await().atMost(PATIENCE)
                .until(() -> LISTENING.matcher(output()).results().findFirst(), Optional::isPresent)
                .orElseThrow()
                .group();
    }

    public Launch assertExits(Integer... statuses) throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as(this::output)
                .isTrue();
        assertThat(process.exitValue()).as(this::output).isIn((Object[]) statuses);
        assertThat(output()).doesNotContain("\tat ");
        return this;
    }

    /** In run order. */
    public List<RunResult> results() throws IOException {
        List<RunResult> results = new ArrayList<>();
        for (Path file : find(RunFiles.RESULT)) {
            results.add(RunFiles.read(file));
        }
        return results;
    }

    /** Waits until the first run has saved this many measured messages, and returns it as it then stands. */
    public RunResult awaitMeasured(int messages) {
        return await().atMost(PATIENCE)
                .failFast(() -> assertThat(process.isAlive()).as(this::output).isTrue())
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .until(
                        this::results,
                        runs -> !runs.isEmpty()
                                && runs.get(0).figure("publish.count").orElse(0.0) >= messages)
                .get(0);
    }

    public List<Path> find(String name) throws IOException {
        SortedSet<Path> found = new TreeSet<>();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return visitFile(directory, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.getFileName().toString().matches(name)) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            /** A broker may be deleting its files meanwhile. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return failure instanceof NoSuchFileException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        });
        return List.copyOf(found);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
