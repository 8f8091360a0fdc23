package io.openmessaging.benchmark.metrics;

import static io.openmessaging.benchmark.spi.Metric.Better.LOWER;
import static io.openmessaging.benchmark.spi.Metric.Better.NEITHER;

import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;

/**
 * What the host probes report; docs/reference/figures.md says more. All but the pause are gauges, rates included,
 * since counters add up over workers and several workers may see one device.
 */
public final class Telemetry {
    static final List<Metric> DECLARED = new ArrayList<>();

    public static final String CPU_BUSY = declare("cpu.busyPercent", "%", NEITHER, "busy CPU");
    public static final String CPU_IO_WAIT = declare("cpu.ioWaitPercent", "%", NEITHER, "CPU waiting for I/O");
    public static final String CPU_STEAL = declare("cpu.stealPercent", "%", NEITHER, "stolen CPU");
    public static final String CPU_SOFTIRQ = declare("cpu.softirqPercent", "%", NEITHER, "CPU in soft interrupts");
    public static final String CPU_BUSIEST_SOFTIRQ =
            declare("cpu.busiestSoftirqPercent", "%", NEITHER, "soft interrupts on the core with most");
    public static final String HOSTS_COST = declare("hosts.cpuNsPerMessage", "ns", LOWER, "hosts' CPU per message");

    public static final String MEMORY_USED = declare("memory.usedPercent", "%", NEITHER, "memory in use");
    public static final String MEMORY_DIRTY = declare("memory.dirtyMiB", "MiB", NEITHER, "dirty memory");
    public static final String MEMORY_WRITEBACK =
            declare("memory.writebackMiB", "MiB", NEITHER, "memory being written back");

    public static final String DISK_READ = declare("disk.readMiBps", "MiB/s", NEITHER, "disk reads");
    public static final String DISK_WRITE = declare("disk.writeMiBps", "MiB/s", NEITHER, "disk writes");
    public static final String DISK_IOPS = declare("disk.iops", "op/s", NEITHER, "disk operations");
    public static final String DISK_LATENCY = declare("disk.latencyMs", "ms", LOWER, "disk latency");
    public static final String DISK_QUEUE = declare("disk.queueDepth", "requests", NEITHER, "disk queue");
    public static final String DISK_BUSY = declare("disk.busyPercent", "%", NEITHER, "busy disk");

    public static final String NFS_READ = declare("nfs.readMiBps", "MiB/s", NEITHER, "NFS reads");
    public static final String NFS_WRITE = declare("nfs.writeMiBps", "MiB/s", NEITHER, "NFS writes");
    public static final String NFS_IOPS = declare("nfs.iops", "op/s", NEITHER, "NFS operations");
    public static final String NFS_ROUND_TRIP = declare("nfs.roundTripMs", "ms", LOWER, "NFS round trip");
    public static final String NFS_QUEUE = declare("nfs.queueDepth", "requests", NEITHER, "NFS queue");

    public static final String NET_IN = declare("net.inMiBps", "MiB/s", NEITHER, "network in");
    public static final String NET_OUT = declare("net.outMiBps", "MiB/s", NEITHER, "network out");
    public static final String NET_BUSY = declare("net.busyPercent", "%", NEITHER, "busy network");
    public static final String NET_RDMA = declare("net.rdmaMiBps", "MiB/s", NEITHER, "RDMA in and out");

    public static final String PROCESS_CORES = declare("process.cpuCores", "cores", LOWER, "process CPU");
    public static final String PROCESS_CPU = declare("process.cpuPercent", "%", LOWER, "process share of its CPU");
    public static final String PROCESS_GC =
            declare("process.gcCpuPercent", "%", NEITHER, "process CPU in garbage collection");
    public static final String PROCESS_THREAD = declare("process.busiestThreadPercent", "%", NEITHER, "busiest thread");
    public static final String PROCESS_RESIDENT = declare("process.residentMiB", "MiB", NEITHER, "resident memory");
    public static final String PROCESS_THROTTLED =
            declare("process.throttledPercent", "%", NEITHER, "throttled periods");
    public static final String PROCESS_PINNED = declare("process.pinnedBusyPercent", "%", NEITHER, "busy pinned CPUs");

    public static final String PROCESS_COMPILER = declare("process.compilerPercent", "%", NEITHER, "process compilers");
    public static final String GENERATOR_COMPILER =
            declare("generator.compilerPercent", "%", NEITHER, "generator compilers");
    public static final String PAUSE = declare("generator.pause", "ms", LOWER, "generator pause", Metric.Trait.LATENCY);

    /** Time on the CPUs that are open to a host's watched processes, by who had it; and its part in the kernel. */
    public static final String OPEN_CORES = declare("open.cpuCores", "cores", LOWER, "use of the open CPUs");

    public static final String OPEN_SYSTEM_CORES =
            declare("open.systemCores", "cores", NEITHER, "kernel time on the open CPUs");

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

    /** A fact: the processes that may have a CPU quota which cannot be read from where the probe runs. */
    public static final String UNSEEN_QUOTAS = "unseenQuotas";

    /** A fact: the active RDMA ports that count no bytes. */
    public static final String UNCOUNTED_PORTS = "uncountedRdmaPorts";

    /** A fact: the speed that the host's links reach for a while, as a share of the one that they sustain. */
    public static final String BURST_PERCENT = "burstPercent";

    private Telemetry() {}

    private static String declare(
            String name, String unit, Metric.Better better, String words, Metric.Trait... traits) {
        DECLARED.add(Metric.of(name, unit, better, words).with(traits));
        return name;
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
        for (String source :
                new PhaseFigures(summary.values()).bySource(latency).keySet()) {
            double perSecond = summary.get(rate + "@" + source).orElse(0.0);
            summary.get(queue + "@" + source)
                    .ifPresent(depth -> summary.put(latency + "@" + source, 1e3 * depth / perSecond));
        }
    }
}
