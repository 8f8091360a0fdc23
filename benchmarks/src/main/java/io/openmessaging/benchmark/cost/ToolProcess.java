package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.peers.ClientJob;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** A running tool. It can be frozen, so that it takes nothing from another's turn and does no work outside its own. */
final class ToolProcess implements AutoCloseable {
    private static final Duration ANSWER_LIMIT = Timeouts.scaled(Duration.ofSeconds(30));

    private final Process process;
    private final Path log;
    private final Writer input;
    private final BufferedReader output;
    private final Thread killer;
    /** By thread, as last seen, so that one which has ended still counts. */
    private final Map<Path, Long> workNanos = new HashMap<>();

    private final Map<Path, Long> compilerNanos = new HashMap<>();

    /** The CPU time of all threads so far, user and system, as the scheduler counts it. */
    record Cpu(long workNanos, long compilerNanos) {}

    ToolProcess(List<String> command, ClientJob job, Path log) throws IOException {
        this.log = log;
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().putAll(job.environment());
        process = builder.start();
        input = process.outputWriter(StandardCharsets.UTF_8);
        output = process.inputReader(StandardCharsets.UTF_8);
        // A frozen process would never notice that its input has ended.
        killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
    }

    void tell(long amount) throws IOException {
        input.write(amount + "\n");
        input.flush();
    }

    String answer() throws InterruptedException {
        FutureTask<String> line = new FutureTask<>(output::readLine);
        Thread reader = new Thread(line);
        reader.setDaemon(true);
        reader.start();
        try {
            String text = line.get(ANSWER_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
            if (text == null) {
                throw new BenchmarkException("it exited; see " + log);
            }
            return text;
        } catch (ExecutionException | TimeoutException e) {
            throw new BenchmarkException("it did not answer within " + ANSWER_LIMIT.toSeconds() + " s; see " + log, e);
        }
    }

    void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    private void signal(String name) throws IOException, InterruptedException {
        if (!process.isAlive()
                || new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + process.pid())
                                .start()
                                .waitFor()
                        != 0) {
            throw new BenchmarkException("it exited; see " + log);
        }
    }

    Cpu cpu() throws IOException {
        try (Stream<Path> threads = Files.list(Path.of("/proc", Long.toString(process.pid()), "task"))) {
            for (Path thread : threads.toList()) {
                try {
                    boolean compiles = Files.readString(thread.resolve("comm")).contains("CompilerThre");
                    long nanos = Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ")[0]);
                    (compiles ? compilerNanos : workNanos).put(thread, nanos);
                } catch (NoSuchFileException ended) {
                    // Its last reading stands.
                }
            }
        }
        return new Cpu(sum(workNanos), sum(compilerNanos));
    }

    private static long sum(Map<Path, Long> byThread) {
        return byThread.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        Runtime.getRuntime().removeShutdownHook(killer);
    }
}
