package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.report.live.LivePage;
import io.openmessaging.benchmark.report.live.StudyWatch;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.ResultsFolder;
import io.openmessaging.benchmark.study.execution.StudyStanding;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The CPU that the terminal's charts and the page take, over the generator's in the same seconds, in two real runs. The
 * first is watched from a cold start for a minute. Before the second, its watch is fed hours of the first one's samples,
 * so that its own come after those. The watch is its calls on the runner's thread, the page's thread and asking for the
 * window's size; the generator is every other Java thread. Time in the kernel counts. Compiling and collecting garbage
 * count for neither, since they cannot be shared out; nor do a terminal's program and a browser.
 */
public final class WatchCost {
    private static final double LIMIT_PERCENT = 2;
    /** The point of the sixth hour at which the history is longest, just before it is halved. */
    private static final int SIXTH_HOUR = 5 * 3600 + 20 * 60;

    private static final int SIZES_TIMED = 200;
    private static final int SECONDS_BETWEEN_SIZES = 10;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final List<Sample> samples = new ArrayList<>();
    private final List<Reading> readings = new ArrayList<>();
    private RunListener watch = new RunListener() {};
    private double shiftSeconds;
    private long callNanos;

    private WatchCost() {}

    /** The arguments are those of {@code bin/benchmark}, without the times, and then a folder to work in. */
    public static void main(String[] arguments) throws Exception {
        Path work = Path.of(arguments[arguments.length - 1]);
        List<String> flags = List.of(arguments).subList(0, arguments.length - 1);
        System.exit(new WatchCost().measure(flags, work) ? 0 : 1);
    }

    private boolean measure(List<String> flags, Path work) throws Exception {
        RunListener timed = (RunListener) Proxy.newProxyInstance(
                RunListener.class.getClassLoader(), new Class<?>[] {RunListener.class}, this::tellWatch);
        Runner runner = new Runner(Clock.SYSTEM, Workers.local(Clock.SYSTEM), timed);
        try (PrintStream screen = new PrintStream(work.resolve("screen").toFile(), StandardCharsets.UTF_8)) {
            Logging.start(screen, true);
            Terminal terminal = new Terminal(screen, true);
            Usage first = watch(runner, plan(flags, "30s", "30s"), 0, terminal, work.resolve("first"));
            Usage sixth = watch(runner, plan(flags, "5s", "25s"), SIXTH_HOUR, terminal, work.resolve("sixth"));
            double sizeMs = sizeMs() / SECONDS_BETWEEN_SIZES;
            return Stream.of(first.judge("first minute", sizeMs), sixth.judge("sixth hour", sizeMs))
                    .allMatch(met -> met);
        } finally {
            runner.stopServices();
        }
    }

    /** The CPU so far: of the watch's calls, and by thread. */
    private record Reading(long atNanos, long callNanos, Map<String, Long> threadNanos) {
        /** Of the threads that have a name of this start. */
        long since(Reading earlier, String start) {
            return threadNanos.entrySet().stream()
                    .filter(thread -> thread.getKey().startsWith(start))
                    .mapToLong(thread -> thread.getValue() - earlier.threadNanos.getOrDefault(thread.getKey(), 0L))
                    .sum();
        }
    }

    /** In milliseconds of CPU a second. */
    private record Usage(double callsMs, double pageMs, double generatorMs, long scriptBytes) {
        boolean judge(String when, double sizeMs) {
            double percent = 100 * (callsMs + pageMs + sizeMs) / generatorMs;
            System.out.printf(
                    "%s in the %s, watching added %.2f%% to the generator's %.1f ms of CPU a second: %.2f ms in"
                            + " calls, %.2f for a script of %,d bytes, %.2f for the window's size%n",
                    percent < LIMIT_PERCENT ? "met:   " : "MISSED:",
                    when,
                    percent,
                    generatorMs,
                    callsMs,
                    pageMs,
                    scriptBytes,
                    sizeMs);
            return percent < LIMIT_PERCENT;
        }
    }

    private Usage watch(Runner runner, PlannedRun run, int secondsBefore, Terminal terminal, Path folder)
            throws Exception {
        try (LivePage page = new LivePage(Files.createDirectories(folder))) {
            StudyWatch study = new StudyWatch(state -> {
                page.show(state);
                terminal.show(state);
            });
            study.starting(new StudyStanding(run, 1, List.of(), Duration.ZERO, false));
            study.phaseStarted(PhaseKind.MEASURE, Duration.ZERO);
            Interval unread = new Interval(0, Map.of(), new Metrics());
            for (int second = 0; second < secondsBefore; second++) {
                study.sampled(new Sample(
                        second, 1, "", samples.get(second % samples.size()).figures()));
                study.interval(unread, Double.NaN);
            }
            watch = study;
            shiftSeconds = secondsBefore;
            readings.clear();
            RunResult result = runner.run(run.spec(), folder.resolve("run"));
            if (!result.completed()) {
                throw new BenchmarkException("the run did not complete: " + result.failure());
            }
            Reading start = readings.get(0);
            Reading end = readings.get(readings.size() - 1);
            double perSecond = 1e3 / (end.atNanos - start.atNanos);
            long calls = end.callNanos - start.callNanos;
            long ofPage = end.since(start, "page-");
            if (ofPage <= 0) {
                throw new BenchmarkException("the page's thread was not seen at work");
            }
            return new Usage(
                    calls * perSecond,
                    ofPage * perSecond,
                    (end.since(start, "") - calls - ofPage) * perSecond,
                    Files.size(folder.resolve(ResultsFolder.LIVE_SCRIPT)));
        }
    }

    private @Nullable Object tellWatch(Object proxy, Method event, Object[] arguments) throws Exception {
        if (arguments[0] instanceof Sample sample) {
            samples.add(sample);
            arguments[0] =
                    new Sample(sample.start() + shiftSeconds, sample.seconds(), sample.phase(), sample.figures());
        } else if (arguments[0] instanceof Order.Pace pace) {
            arguments[0] = new Order.Pace(0, Order.UNLIMITED, pace.perSecond(), Order.UNLIMITED);
        }
        if (arguments[0] instanceof PhaseKind && readings.isEmpty()) {
            readings.add(read());
        }
        long before = THREADS.getCurrentThreadCpuTime();
        event.invoke(watch, arguments);
        callNanos += THREADS.getCurrentThreadCpuTime() - before;
        if (arguments[0] instanceof Interval && arguments.length > 1) {
            readings.add(read());
        }
        return null;
    }

    private Reading read() {
        return new Reading(
                System.nanoTime(),
                callNanos,
                Stream.of(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                        .filter(Objects::nonNull)
                        .collect(Collectors.toMap(
                                thread -> thread.getThreadName() + " " + thread.getThreadId(),
                                thread -> Math.max(0, THREADS.getThreadCpuTime(thread.getThreadId())))));
    }

    /** The child process that tells the window's size. The kernel counts in hundredths of a second, too coarse for a few. */
    private static double sizeMs() throws IOException, InterruptedException {
        long before = childNanos();
        for (int i = 0; i < SIZES_TIMED; i++) {
            new ProcessBuilder("stty", "size").start().waitFor();
        }
        return (childNanos() - before) / 1e6 / SIZES_TIMED;
    }

    /** Of the children that have ended. */
    private static long childNanos() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) * 10_000_000;
    }

    private static PlannedRun plan(List<String> flags, String warmup, String duration) {
        DefaultCommand command = new DefaultCommand();
        FlagParser parser = new FlagParser(command, new CommandLine.GeneralFlags());
        parser.parse(Stream.concat(flags.stream(), Stream.of("--warmup", warmup, "--duration", duration))
                .toList());
        return command.plan(new Shell(System.out, System.err, Path.of("").toAbsolutePath(), false), parser)
                .get(0);
    }
}
