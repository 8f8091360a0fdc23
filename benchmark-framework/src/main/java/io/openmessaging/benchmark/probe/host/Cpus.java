package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The host's CPUs. Stolen time counts as busy, since the host cannot use it. /proc/stat is sampled at the timer's ticks,
 * with which an even load can fall in step, so {@link TaskTime} corrects it.
 */
final class Cpus implements ResourceReader {
    private static final int STATES = 8;
    private static final int USER = 0;
    private static final int NICE = 1;
    private static final int SYSTEM = 2;
    private static final int IDLE = 3;
    private static final int IO_WAIT = 4;
    private static final int IRQ = 5;
    private static final int SOFTIRQ = 6;
    private static final int STEAL = 7;

    private final Kernel kernel;
    private final Map<String, long[]> totals = new HashMap<>();
    private final Map<String, long[]> ticks = new HashMap<>();
    private final CounterDeltas taskTimes = new CounterDeltas();
    private final boolean reports;
    private int count;

    /** One that does not report serves only to tell how busy a process's cores are. */
    Cpus(Kernel kernel, boolean reports) {
        this.kernel = kernel;
        this.reports = reports;
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) throws IOException {
        List<String> lines = kernel.read("proc/stat")
                .lines()
                .takeWhile(line -> line.startsWith("cpu"))
                .filter(line -> !line.startsWith("cpu "))
                .toList();
        Map<String, Long> taskTime = TaskTime.read(kernel);
        ticks.clear();
        for (String line : lines) {
            List<String> words = Kernel.words(line);
            long[] now = Kernel.numbers(words, 1, STATES);
            String cpu = words.get(0);
            long[] before = totals.put(cpu, now);
            Optional<long[]> ran = Optional.ofNullable(taskTime.get(cpu)).flatMap(total -> taskTimes.since(cpu, total));
            if (before != null) {
                long[] spent = new long[STATES];
                // Idle and I/O wait may step back a little, as the kernel moves time between them.
                Arrays.setAll(spent, state -> Math.max(0, now[state] - before[state]));
                ran.ifPresent(rise -> correct(spent, rise[0], Math.round(host.seconds() * Kernel.TICKS_PER_SECOND)));
                ticks.put(cpu, spent);
            }
        }
        count = lines.size();
        facts.put(Telemetry.CORES, Integer.toString(count));
        if (reports) {
            Spent all = spentOn(ticks.keySet());
            host.share(Telemetry.CPU_BUSY, (double) all.busy(), (double) all.whole());
            host.share(Telemetry.CPU_IO_WAIT, (double) all.ioWait(), (double) all.whole());
            host.share(Telemetry.CPU_STEAL, (double) all.stolen(), (double) all.whole());
            host.level(Telemetry.CPU_SOFTIRQ, "%", softirqPercent(sum(ticks.keySet())));
            host.level(
                    Telemetry.CPU_BUSIEST_SOFTIRQ,
                    "%",
                    ticks.values().stream()
                            .mapToDouble(Cpus::softirqPercent)
                            .filter(Double::isFinite)
                            .max()
                            .orElse(Double.NaN));
        }
    }

    /** Shares out the interval anew, so that its tasks get the time that they ran. */
    private static void correct(long[] spent, long ran, long whole) {
        long resting = spent[IDLE] + spent[IO_WAIT];
        if (resting == 0) {
            // No load is in step with a full CPU, and /proc/schedstat counts a task only when it leaves one.
            return;
        }
        long sampled = spent[USER] + spent[NICE] + spent[SYSTEM];
        long interrupts = spent[IRQ] + spent[SOFTIRQ];
        // Some kernels charge an interrupt to the task that it stopped, so the work lies between these two.
        long work = Math.max(ran, Math.min(sampled + interrupts, ran + interrupts));
        long tasks = Math.max(0, work - interrupts);
        spent[SYSTEM] = sampled == 0 ? 0 : tasks * spent[SYSTEM] / sampled;
        spent[USER] = tasks - spent[SYSTEM];
        spent[NICE] = 0;
        long rest = Math.max(0, whole - tasks - interrupts - spent[STEAL]);
        spent[IO_WAIT] = rest * spent[IO_WAIT] / resting;
        spent[IDLE] = rest - spent[IO_WAIT];
    }

    private static double softirqPercent(long[] spent) {
        return 100.0 * spent[SOFTIRQ] / Arrays.stream(spent).sum();
    }

    int count() {
        return count;
    }

    /** Those of a list such as {@code 0-3,8} that are online. */
    List<String> online(String list) {
        List<String> cpus = new ArrayList<>();
        for (String range : list.split(",", -1)) {
            int dash = range.indexOf('-');
            int last = Integer.parseInt(range.substring(dash + 1));
            for (int cpu = dash < 0 ? last : Integer.parseInt(range.substring(0, dash)); cpu <= last; cpu++) {
                cpus.add("cpu" + cpu);
            }
        }
        cpus.retainAll(totals.keySet());
        return cpus;
    }

    private long[] sum(Collection<String> cpus) {
        long[] sum = new long[STATES];
        cpus.stream()
                .flatMap(cpu -> Stream.ofNullable(ticks.get(cpu)))
                .forEach(spent -> Arrays.setAll(sum, state -> sum[state] + spent[state]));
        return sum;
    }

    Spent spentOn(Collection<String> cpus) {
        long[] sum = sum(cpus);
        long whole = Arrays.stream(sum).sum();
        return new Spent(
                whole, whole - sum[IDLE] - sum[IO_WAIT], sum[IO_WAIT], sum[USER] + sum[NICE], sum[SYSTEM], sum[STEAL]);
    }

    /** Ticks of the last interval. Interrupts, hard and soft, are busy, but neither user nor system. */
    record Spent(long whole, long busy, long ioWait, long user, long system, long stolen) {}
}
