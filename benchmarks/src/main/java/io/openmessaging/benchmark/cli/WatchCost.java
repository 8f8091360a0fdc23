package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.report.live.LivePage;
import io.openmessaging.benchmark.report.live.StudyWatch;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.Phase;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The CPU that the terminal's charts and the page take, beside the generator's, in two real runs. The first is watched
 * from a cold start for a minute. Before the second, its watch is fed six hours of the first one's samples, so that
 * its own come after those. Counted are the calls on the runner's thread, the page's thread and child processes, with
 * their time in the kernel; not counted are the watch's shares of compiling and of collecting garbage, or a browser.
 */
public final class WatchCost {
    private static final double LIMIT_PERCENT = 2;
    private static final int SIX_HOURS = 6 * 3600;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final List<Sample> samples = new ArrayList<>();
    private RunListener watch = new RunListener() {};
    private double shiftSeconds;
    private long callNanos;
    private long nanosAtStart;
    private long nanosAtEnd;
    private int seconds;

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
            Usage sixth = watch(runner, plan(flags, "2s", "20s"), SIX_HOURS, terminal, work.resolve("sixth"));
            // A cold generator needs more, which would flatter the watch.
            double generator = Math.min(first.generatorMs, sixth.generatorMs);
            System.out.printf("The generator, warm and without the watch: %.1f ms of CPU a second%n", generator);
            return Stream.of(first.judge("first minute", generator), sixth.judge("sixth hour", generator))
                    .allMatch(met -> met);
        } finally {
            runner.stopServices();
        }
    }

    /** In milliseconds of CPU a second. */
    private record Usage(double watchMs, double generatorMs, long scriptBytes) {
        boolean judge(String when, double generator) {
            double percent = 100 * watchMs / generator;
            System.out.printf(
                    "%s watching took %.2f ms a second in the %s, %.2f%% of that, with a script of %,d bytes%n",
                    percent < LIMIT_PERCENT ? "met:   " : "MISSED:", watchMs, when, percent, scriptBytes);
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
            seconds = 0;
            RunResult result = runner.run(run.spec(), folder.resolve("run"));
            if (!result.completed()) {
                throw new BenchmarkException("the run did not complete: " + result.failure());
            }
            double watchMs = (nanosAtEnd - nanosAtStart) / 1e6 / (seconds - 1);
            double processMs = result.figure(Names.GENERATOR_CPU_NANOS).orElseThrow()
                    / 1e6
                    / Phase.secondsOf(result.measuredPhases());
            return new Usage(watchMs, processMs - watchMs, Files.size(folder.resolve(ResultsFolder.LIVE_SCRIPT)));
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
        long before = THREADS.getCurrentThreadCpuTime();
        event.invoke(watch, arguments);
        callNanos += THREADS.getCurrentThreadCpuTime() - before;
        if (arguments[0] instanceof Interval && arguments.length > 1) {
            nanosAtEnd = callNanos + pageNanos() + childNanos();
            nanosAtStart = seconds++ == 0 ? nanosAtEnd : nanosAtStart;
        }
        return null;
    }

    private static long pageNanos() {
        return Stream.of(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                .filter(thread -> thread != null && thread.getThreadName().startsWith("page"))
                .mapToLong(thread -> THREADS.getThreadCpuTime(thread.getThreadId()))
                .reduce(Long::sum)
                .orElseThrow();
    }

    /** Of the children that have ended, which the kernel counts in hundredths of a second. */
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
