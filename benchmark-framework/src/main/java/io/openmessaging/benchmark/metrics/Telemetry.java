package io.openmessaging.benchmark.metrics;

import static io.openmessaging.benchmark.spi.Metric.Better.LOWER;
import static io.openmessaging.benchmark.spi.Metric.Better.NEITHER;

import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;

/**
 * What the host probes report; docs/telemetry.md says more. All but the pause are gauges, rates included,
 * since counters add up over workers and several workers may see one device.
 */
public final class Telemetry {
    static final List<Metric> DECLARED = new ArrayList<>();

    public static final String CPU_BUSY = declare(Metric.of("cpu.busyPercent", "%", NEITHER, "busy CPU"));
    public static final String CPU_IO_WAIT =
            declare(Metric.of("cpu.ioWaitPercent", "%", NEITHER, "CPU waiting for I/O"));
    public static final String CPU_STEAL = declare(Metric.of("cpu.stealPercent", "%", NEITHER, "stolen CPU"));

    public static final String MEMORY_USED = declare(Metric.of("memory.usedPercent", "%", NEITHER, "memory in use"));
    public static final String MEMORY_DIRTY = declare(Metric.of("memory.dirtyMiB", "MiB", NEITHER, "dirty memory"));
    public static final String MEMORY_WRITEBACK =
            declare(Metric.of("memory.writebackMiB", "MiB", NEITHER, "memory being written back"));

    public static final String DISK_READ = declare(Metric.of("disk.readMiBps", "MiB/s", NEITHER, "disk reads"));
    public static final String DISK_WRITE = declare(Metric.of("disk.writeMiBps", "MiB/s", NEITHER, "disk writes"));
    public static final String DISK_IOPS = declare(Metric.of("disk.iops", "op/s", NEITHER, "disk operations"));
    public static final String DISK_LATENCY = declare(Metric.of("disk.latencyMs", "ms", LOWER, "disk latency"));
    public static final String DISK_QUEUE = declare(Metric.of("disk.queueDepth", "requests", NEITHER, "disk queue"));
    public static final String DISK_BUSY = declare(Metric.of("disk.busyPercent", "%", NEITHER, "busy disk"));

    public static final String NFS_READ = declare(Metric.of("nfs.readMiBps", "MiB/s", NEITHER, "NFS reads"));
    public static final String NFS_WRITE = declare(Metric.of("nfs.writeMiBps", "MiB/s", NEITHER, "NFS writes"));
    public static final String NFS_IOPS = declare(Metric.of("nfs.iops", "op/s", NEITHER, "NFS operations"));
    public static final String NFS_ROUND_TRIP = declare(Metric.of("nfs.roundTripMs", "ms", LOWER, "NFS round trip"));
    public static final String NFS_QUEUE = declare(Metric.of("nfs.queueDepth", "requests", NEITHER, "NFS queue"));

    public static final String NET_IN = declare(Metric.of("net.inMiBps", "MiB/s", NEITHER, "network in"));
    public static final String NET_OUT = declare(Metric.of("net.outMiBps", "MiB/s", NEITHER, "network out"));
    public static final String NET_BUSY = declare(Metric.of("net.busyPercent", "%", NEITHER, "busy network"));

    public static final String PROCESS_CORES = declare(Metric.of("process.cpuCores", "cores", LOWER, "process CPU"));
    public static final String PROCESS_CPU =
            declare(Metric.of("process.cpuPercent", "%", LOWER, "process share of its CPU"));
    public static final String PROCESS_GC =
            declare(Metric.of("process.gcCpuPercent", "%", NEITHER, "process CPU in garbage collection"));
    public static final String PROCESS_THREAD =
            declare(Metric.of("process.busiestThreadPercent", "%", NEITHER, "busiest thread"));
    public static final String PROCESS_RESIDENT =
            declare(Metric.of("process.residentMiB", "MiB", NEITHER, "resident memory"));
    public static final String PROCESS_THROTTLED =
            declare(Metric.of("process.throttledPercent", "%", NEITHER, "throttled periods"));
    public static final String PROCESS_PINNED =
            declare(Metric.of("process.pinnedBusyPercent", "%", NEITHER, "busy pinned CPUs"));

    public static final String PROCESS_COMPILER =
            declare(Metric.of("process.compilerPercent", "%", NEITHER, "process compilers"));
    public static final String GENERATOR_COMPILER =
            declare(Metric.of("generator.compilerPercent", "%", NEITHER, "generator compilers"));
    public static final String PAUSE = declare(Metric.latency("generator.pause", "generator pause"));

    /** Time on the CPUs that are open to a host's watched processes, by who had it; and its part in the kernel. */
    public static final String OPEN_CORES = declare(Metric.of("open.cpuCores", "cores", LOWER, "use of the open CPUs"));

    public static final String OPEN_SYSTEM_CORES =
            declare(Metric.of("open.systemCores", "cores", NEITHER, "kernel time on the open CPUs"));

    public static final String ALL = "all";
    public static final String WATCHED = "watched";
    public static final String HYPERVISOR = "hypervisor";
    public static final String COORDINATOR = "coordinator";

    /** A fact: those CPUs, as a mask in hexadecimal. */
    public static final String OPEN_CPUS = "openCpuMask";

    /** The process that a worker runs its load in. */
    public static final String GENERATOR = "generator";

    /** A host's facts stand under this and its name. */
    public static final String SUBJECT = "host ";

    public static final String ROLE = "role";
    public static final String CORES = "cores";
    public static final String ADDRESSES = "addresses";

    /** The same for hosts that share a kernel, and with it their CPUs and disks. */
    public static final String MACHINE = "machine";

    /** Follows a process's name: its CPU quota, and the cgroup that sets it. */
    public static final String QUOTA = ".cpuQuota";

    /** Follows a process's name: the CPUs that it is held to. */
    public static final String PINNED = ".pinnedTo";

    private Telemetry() {}

    private static String declare(Metric metric) {
        DECLARED.add(metric);
        return metric.name();
    }

    /**
     * Replaces each mean of the intervals' latencies by the mean over all operations, which is the mean queue over
     * the mean rate (Little's law). Otherwise quiet seconds would hide a slow burst.
     */
    public static void weighLatencies(Figures summary) {
        weigh(summary, DISK_LATENCY, DISK_QUEUE, DISK_IOPS);
        weigh(summary, NFS_ROUND_TRIP, NFS_QUEUE, NFS_IOPS);
    }

    private static void weigh(Figures summary, String latency, String queue, String rate) {
        for (String name : List.copyOf(summary.values().keySet())) {
            if (name.startsWith(latency + "@")) {
                String source = name.substring(latency.length());
                double perSecond = summary.get(rate + source).orElse(0.0);
                summary.get(queue + source).ifPresent(depth -> summary.put(name, "ms", 1e3 * depth / perSecond));
            }
        }
    }
}
