package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.peers.ClientJob;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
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
    /** All of a case's tools start side by side, and touch their heaps. */
    private static final Duration START_LIMIT = Timeouts.scaled(Duration.ofSeconds(75));

    private static final Duration TURN_LIMIT = Timeouts.scaled(Duration.ofSeconds(20));

    /** For an answer that came while another tool used up the time. */
    private static final long READ_MILLIS = 1000;

    private final Process process;
    private final Path log;
    private final Writer input;
    private final BufferedReader output;
    private final Thread killer;
    /** From the question, so that the waits for tools that were asked together do not add up. */
    private Deadline answerBy = new Deadline(START_LIMIT);

    private String awaited = "start within " + START_LIMIT.toSeconds() + " s";
    /** By thread, as last seen, so that one which has ended still counts. */
    private final Map<Path, Long> workNanos = new HashMap<>();

    private final Map<Path, Long> compilerNanos = new HashMap<>();

    /** The CPU time of all threads so far, user and system, as the scheduler counts it. */
    record Cpu(long workNanos, long compilerNanos) {}

    ToolProcess(List<String> command, ClientJob job, Path log) throws IOException {
        this.log = log;
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().putAll(job.environment());
        process = builder.start();
        input = process.outputWriter(StandardCharsets.UTF_8);
        output = process.inputReader(StandardCharsets.UTF_8);
        // A frozen process would never notice that its input has ended.
        killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
    }

    void tell(long amount) throws IOException {
        answerBy = new Deadline(TURN_LIMIT);
        awaited = "end its turn within " + TURN_LIMIT.toSeconds() + " s";
        input.write(amount + "\n");
        input.flush();
    }

    String answer() throws InterruptedException {
        FutureTask<String> line = new FutureTask<>(output::readLine);
        Thread reader = new Thread(line);
        reader.setDaemon(true);
        reader.start();
        try {
            String text = line.get(Math.max(READ_MILLIS, answerBy.millisLeft()), TimeUnit.MILLISECONDS);
            if (text == null) {
                throw new BenchmarkException("it exited; see " + log);
            }
            return text;
        } catch (ExecutionException | TimeoutException e) {
            throw new BenchmarkException("it did not " + awaited + "; see " + log, e);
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
                || !succeeds(
                        new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + process.pid()), TURN_LIMIT)) {
            throw new BenchmarkException("it exited; see " + log);
        }
    }

    /** Runs a command to its end, or kills it at the limit. */
    static boolean succeeds(ProcessBuilder command, Duration limit) throws IOException, InterruptedException {
        Process started = command.start();
        try {
            return started.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS) && started.exitValue() == 0;
        } finally {
            started.destroyForcibly();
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
                } catch (IOException e) {
                    // A thread may end between the opening and the reading, and then its last reading stands.
                    if (Files.exists(thread)) {
                        throw e;
                    }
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
        process.destroyForcibly()
                .onExit()
                .completeOnTimeout(process, TURN_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        Runtime.getRuntime().removeShutdownHook(killer);
    }
}
