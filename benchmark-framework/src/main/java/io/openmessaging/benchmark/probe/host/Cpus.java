package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The host's CPUs, from /proc/stat. Stolen time counts as busy, since the host cannot use it. */
final class Cpus implements ResourceReader {
    private static final int STATES = 8;
    private static final int USER = 0;
    private static final int NICE = 1;
    private static final int SYSTEM = 2;
    private static final int IDLE = 3;
    private static final int IO_WAIT = 4;
    private static final int STEAL = 7;

    private final Kernel kernel;
    private final Map<String, long[]> totals = new HashMap<>();
    private final Map<String, long[]> ticks = new HashMap<>();
    private final boolean reports;
    private int count;

    /** One that does not report serves only to tell how busy a process's cores are. */
    Cpus(Kernel kernel, boolean reports) {
        this.kernel = kernel;
        this.reports = reports;
    }

    @Override
    public String name() {
        return "cpu";
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) throws IOException {
        List<String> lines = kernel.read("proc/stat")
                .lines()
                .takeWhile(line -> line.startsWith("cpu"))
                .toList();
        ticks.clear();
        for (String line : lines) {
            List<String> words = Kernel.words(line);
            long[] now = Kernel.numbers(words, 1, STATES);
            long[] before = totals.put(words.get(0), now);
            if (before != null) {
                long[] spent = new long[STATES];
                // Idle and I/O wait may step back a little, as the kernel moves time between them.
                Arrays.setAll(spent, state -> Math.max(0, now[state] - before[state]));
                ticks.put(words.get(0), spent);
            }
        }
        count = lines.size() - 1;
        facts.put(Telemetry.CORES, Integer.toString(count));
        long[] all = ticks.get("cpu");
        if (reports && all != null) {
            long whole = Arrays.stream(all).sum();
            reportBusy(host, Telemetry.CPU_BUSY, List.of(all));
            host.share(Telemetry.CPU_IO_WAIT, (double) all[IO_WAIT], (double) whole);
            host.share(Telemetry.CPU_STEAL, (double) all[STEAL], (double) whole);
        }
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

    /** How busy some CPUs were in the last interval, whoever used them. */
    void reportBusyOf(Readings into, String name, List<String> cpus) {
        reportBusy(
                into,
                name,
                cpus.stream().flatMap(cpu -> Stream.ofNullable(ticks.get(cpu))).toList());
    }

    Spent spentOn(Collection<String> cpus) {
        long[] sum = new long[STATES];
        cpus.stream()
                .flatMap(cpu -> Stream.ofNullable(ticks.get(cpu)))
                .forEach(spent -> Arrays.setAll(sum, state -> sum[state] + spent[state]));
        return new Spent(Arrays.stream(sum).sum(), sum[USER] + sum[NICE], sum[SYSTEM], sum[STEAL]);
    }

    /** Ticks of the last interval. Interrupts, hard and soft, are in the whole alone. */
    record Spent(long whole, long user, long system, long stolen) {}

    private static void reportBusy(Readings into, String name, List<long[]> cpus) {
        double whole = 0;
        double free = 0;
        for (long[] spent : cpus) {
            whole += (double) Arrays.stream(spent).sum();
            free += (double) (spent[IDLE] + spent[IO_WAIT]);
        }
        into.share(name, whole - free, whole);
    }
}
