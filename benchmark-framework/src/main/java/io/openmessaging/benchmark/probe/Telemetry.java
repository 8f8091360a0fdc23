package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.metrics.Figures;
import java.util.List;

/**
 * The names of what the host probes report; docs/telemetry.md says what each means. All are gauges, rates included,
 * since counters add up over workers and several workers may see one device.
 */
public final class Telemetry {
    public static final String CPU_BUSY = "cpu.busyPercent";
    public static final String CPU_IO_WAIT = "cpu.ioWaitPercent";
    public static final String CPU_STEAL = "cpu.stealPercent";

    public static final String MEMORY_USED = "memory.usedPercent";
    public static final String MEMORY_DIRTY = "memory.dirtyMiB";
    public static final String MEMORY_WRITEBACK = "memory.writebackMiB";

    public static final String DISK_READ = "disk.readMiBps";
    public static final String DISK_WRITE = "disk.writeMiBps";
    public static final String DISK_IOPS = "disk.iops";
    public static final String DISK_LATENCY = "disk.latencyMs";
    public static final String DISK_QUEUE = "disk.queueDepth";
    public static final String DISK_BUSY = "disk.busyPercent";

    public static final String NFS_READ = "nfs.readMiBps";
    public static final String NFS_WRITE = "nfs.writeMiBps";
    public static final String NFS_IOPS = "nfs.iops";
    public static final String NFS_ROUND_TRIP = "nfs.roundTripMs";
    public static final String NFS_QUEUE = "nfs.queueDepth";

    public static final String NET_IN = "net.inMiBps";
    public static final String NET_OUT = "net.outMiBps";
    public static final String NET_BUSY = "net.busyPercent";

    public static final String PROCESS_CORES = "process.cpuCores";
    public static final String PROCESS_CPU = "process.cpuPercent";
    public static final String PROCESS_GC = "process.gcCpuPercent";
    public static final String PROCESS_THREAD = "process.busiestThreadPercent";
    public static final String PROCESS_RESIDENT = "process.residentMiB";
    public static final String PROCESS_THROTTLED = "process.throttledPercent";
    public static final String PROCESS_PINNED = "process.pinnedBusyPercent";

    /** Time on the CPUs that are open to a host's watched processes, by who had it; and its part in the kernel. */
    public static final String OPEN_CORES = "open.cpuCores";

    public static final String OPEN_SYSTEM_CORES = "open.systemCores";

    public static final String ALL = "all";
    public static final String WATCHED = "watched";
    public static final String HYPERVISOR = "hypervisor";
    public static final String KAFKA = "kafka";
    public static final String MINIO = "minio";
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
