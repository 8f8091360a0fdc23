package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A tool's process, with its CPU time and memory as Linux counts them. */
final class Client implements AutoCloseable {
    private static final long SAMPLE_MILLIS = 50;
    /** USER_HZ is 100 on every architecture that Java runs on. */
    private static final long NANOS_PER_TICK = 10_000_000;

    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

    private final Process process;
    private final Path proc;
    private final Path log;
    private final Trace cpu = new Trace();
    private final Trace compilers = new Trace();
    private final Map<Path, Boolean> compilesByThread = new HashMap<>();
    private final Thread killer;
    private long peakKibibytes;

    Client(ProcessBuilder command, Path log) throws IOException {
        this.log = log;
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        proc = Path.of("/proc", Long.toString(process.pid()));
        killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
    }

    /** Samples until the condition holds, or the process has ended well. */
    void watchUntil(Callable<Boolean> done) throws Exception {
        for (int turn = 0; process.isAlive(); turn++) {
            try {
                sample(turn % 20 == 0);
            } catch (IOException ending) {
                process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
            }
            if (done.call()) {
                return;
            }
            process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
        }
        if (process.exitValue() != 0) {
            throw new BenchmarkException("a tool exited with " + process.exitValue() + "; see " + log);
        }
    }

    private void sample(boolean survey) throws IOException {
        if (survey) {
            try (Stream<Path> threads = Files.list(proc.resolve("task"))) {
                for (Path thread : threads.toList()) {
                    compilesByThread.put(
                            thread, Files.readString(thread.resolve("comm")).contains("CompilerThre"));
                }
            }
            Matcher peak = PEAK.matcher(Files.readString(proc.resolve("status")));
            peakKibibytes = peak.find() ? Long.parseLong(peak.group(1)) : peakKibibytes;
        }
        long compiling = 0;
        for (Map.Entry<Path, Boolean> thread : compilesByThread.entrySet()) {
            compiling += thread.getValue() ? cpuNanos(thread.getKey()) : 0;
        }
        long all = cpuNanos(proc);
        long now = System.currentTimeMillis();
        cpu.add(now, all);
        compilers.add(now, compiling);
    }

    /** User and system time. A process's includes its threads that have ended. */
    private static long cpuNanos(Path folder) throws IOException {
        String stat = Files.readString(folder.resolve("stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
        return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * NANOS_PER_TICK;
    }

    double cpuNanosPerMessage(CostSpan span) {
        return cpu.rise(span.from(), span.to()) / span.messages();
    }

    Measurement measure(List<CostSpan> spans, OptionalDouble reportedOverActual) {
        double messages = spans.stream().mapToDouble(CostSpan::messages).sum();
        if (messages <= 0) {
            throw new BenchmarkException("a tool moved no messages; see " + log);
        }
        double compiling = rise(compilers, spans);
        long millis = spans.stream().mapToLong(span -> span.to() - span.from()).sum();
        return new Measurement(
                (rise(cpu, spans) - compiling) / messages,
                compiling / messages,
                1000 * messages / millis,
                peakKibibytes / 1024,
                reportedOverActual);
    }

    private static double rise(Trace trace, List<CostSpan> spans) {
        return spans.stream()
                .mapToDouble(span -> trace.rise(span.from(), span.to()))
                .sum();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroyForcibly().waitFor();
        Runtime.getRuntime().removeShutdownHook(killer);
    }
}
