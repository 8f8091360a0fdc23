package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.probe.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A folder that stands for /proc and /sys, and a clock that moves only when a test says so. */
public final class FakeHost {
    private final Path root;
    private long nanos;

    /** Two idle CPUs, and no devices. */
    public FakeHost(Path root) {
        this.root = root;
        cpus("0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0");
        write(
                "proc/meminfo",
                "MemTotal: 8388608 kB\nMemAvailable: 6291456 kB\nDirty: 204800 kB\nWriteback: 1024 kB\nWritebackTmp: 0 kB\n");
        write("proc/diskstats", "");
        write("proc/net/dev", "");
        write("proc/self/mountstats", "device /dev/vda mounted on / with fstype ext4\n");
    }

    Kernel kernel() {
        return new Kernel(root);
    }

    public HostProbe probe(double linkBitsPerSecond, Supplier<Map<String, Long>> pids) {
        return new HostProbe(kernel(), () -> nanos, new Host("b1", Host.BROKER, linkBitsPerSecond), pids, false);
    }

    /** One that also tells who used the CPUs. */
    public HostProbe probe(String name, String role, Map<String, Long> pids) {
        return new HostProbe(kernel(), () -> nanos, new Host(name, role, 0), () -> pids, true);
    }

    public Map<String, Double> sampleAfter(int seconds, HostProbe probe) {
        nanos += TimeUnit.SECONDS.toNanos(seconds);
        Metrics metrics = new Metrics();
        probe.sample(metrics);
        return metrics.gauges();
    }

    /** Each is a CPU's ticks: user, nice, system, idle, I/O wait, interrupts, soft interrupts and steal. */
    public void cpus(String... each) {
        long[] sum = new long[8];
        StringBuilder lines = new StringBuilder();
        for (int cpu = 0; cpu < each.length; cpu++) {
            long[] ticks = Kernel.numbers(Kernel.words(each[cpu]), 0, sum.length);
            Arrays.setAll(sum, state -> sum[state] + ticks[state]);
            lines.append("cpu" + cpu + " " + each[cpu] + " 0 0\n");
        }
        String total = Arrays.stream(sum).mapToObj(Long::toString).collect(Collectors.joining(" "));
        write("proc/stat", "cpu  " + total + " 0 0\n" + lines + "intr 1 2\n");
    }

    public void process(long pid, long userTicks, long systemTicks, String allowedCpus) {
        write(
                "proc/" + pid + "/stat",
                pid + " (a (b) c) S 1 1 1 0 -1 0 9 9 9 9 " + userTicks + " " + systemTicks + " 7 7 20 0\n");
        write(
                "proc/" + pid + "/status",
                "Name:\tjava\nVmRSS:\t  524288 kB\nCpus_allowed:\t3\nCpus_allowed_list:\t" + allowedCpus + "\n");
    }

    void thread(long pid, long id, String name, long millis) {
        write("proc/" + pid + "/task/" + id + "/comm", name + "\n");
        write("proc/" + pid + "/task/" + id + "/schedstat", millis * 1_000_000 + " 5 5\n");
    }

    public void write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
