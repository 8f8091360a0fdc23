package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Watches one host: its CPUs, memory, disks, NFS mounts, links and processes. */
public final class HostProbe implements Probe {
    private static final Path ROOT = Path.of("/");
    /** Set to {@code off} where runs share a machine on purpose, as those of our own tests do. */
    private static final boolean JUDGES_OTHERS = !"off".equals(System.getenv("BENCHMARK_HOST_CHECK"));

    private final Host host;
    private final LongSupplier nanoTime;
    private final List<ResourceReader> instruments = new ArrayList<>();
    private final Map<String, String> facts = new TreeMap<>();
    private long sampledAtNanos;

    /** A worker's host and its own JVM, or a monitor's host and the servers on it. */
    public static HostProbe of(Host host) {
        Kernel kernel = new Kernel(ROOT);
        Map<String, Long> own =
                Map.of(Telemetry.GENERATOR, ProcessHandle.current().pid());
        if (host.role().equals(Host.LOAD)) {
            return new HostProbe(kernel, System::nanoTime, host, () -> own, JUDGES_OTHERS);
        }
        HostProbe monitor = new HostProbe(kernel, System::nanoTime, host, new ServerSearch(kernel), JUDGES_OTHERS);
        monitor.facts.put(Telemetry.ADDRESSES, addresses(kernel));
        return monitor;
    }

    /** The processes of embedded services, whose ids are asked for at each sample. */
    public static HostProbe ofEmbedded(Supplier<Map<String, Long>> pids) {
        Host host = new Host(Host.EMBEDDED, Host.EMBEDDED, 0);
        return new HostProbe(new Kernel(ROOT), System::nanoTime, host, pids, JUDGES_OTHERS);
    }

    HostProbe(Kernel kernel, LongSupplier nanoTime, Host host, Supplier<Map<String, Long>> pids, boolean judgesOthers) {
        this.host = host;
        this.nanoTime = nanoTime;
        this.sampledAtNanos = nanoTime.getAsLong();
        facts.put(Telemetry.ROLE, host.role());
        if (!kernel.has("proc/stat")) {
            facts.put("problem", "not watched: the host probes need Linux's /proc");
            return;
        }
        kernel.find("proc/sys/kernel/random/boot_id").ifPresent(id -> facts.put(Telemetry.MACHINE, id));
        boolean wholeHost = !host.role().equals(Host.EMBEDDED);
        Cpus cpus = new Cpus(kernel, wholeHost);
        Processes processes = new Processes(kernel, cpus, pids);
        instruments.addAll(List.of(cpus, processes));
        if (judgesOthers) {
            Supplier<Map<String, Long>> unwatched =
                    host.role().equals(Host.LOAD) ? ServerSearch.besideWorker(kernel) : Map::of;
            instruments.add(new CpuUsers(kernel, cpus, processes::present, unwatched));
        }
        if (wholeHost) {
            instruments.addAll(List.of(
                    new Memory(kernel),
                    new Disks(kernel),
                    new NfsMounts(kernel),
                    new Links(kernel, host.linkBitsPerSecond())));
        } else {
            instruments.add(Links.loopback(kernel));
        }
    }

    @Override
    public String name() {
        return Telemetry.SUBJECT + host.name();
    }

    @Override
    public void sample(MetricSink sink) {
        long now = nanoTime.getAsLong();
        Readings readings = new Readings(sink, host.name(), (now - sampledAtNanos) / 1e9);
        sampledAtNanos = now;
        for (Iterator<ResourceReader> each = instruments.iterator(); each.hasNext(); ) {
            ResourceReader instrument = each.next();
            try {
                instrument.sample(readings, facts);
            } catch (IOException | RuntimeException e) {
                // For good: after a missed sample, its rises would cover more time than they are divided by.
                each.remove();
                facts.put(instrument.name(), "not watched: " + BenchmarkException.describe(e));
            }
        }
    }

    @Override
    public Map<String, String> facts() {
        return new TreeMap<>(facts);
    }

    /** What a cluster may call this host, to tell which of its brokers are watched. */
    private static String addresses(Kernel kernel) {
        List<String> names =
                new ArrayList<>(kernel.find("proc/sys/kernel/hostname").stream().toList());
        try {
            NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
                    .map(InetAddress::getHostAddress)
                    .forEach(names::add);
        } catch (SocketException noInterfaces) {
            return String.join(" ", names);
        }
        return String.join(" ", names);
    }
}
