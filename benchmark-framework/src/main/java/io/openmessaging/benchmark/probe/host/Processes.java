package io.openmessaging.benchmark.probe.host;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Named processes. A name keeps its series when a restart gives it another process id. */
final class Processes implements ResourceReader {
    static final String FACT = "processes";

    private final Kernel kernel;
    private final Cpus cpus;
    private final Cgroups cgroups;
    private final Supplier<Map<String, Long>> pids;
    private final Map<String, WatchedProcess> watched = new TreeMap<>();
    private Map<String, Long> present = Map.of();

    /** The CPUs must be sampled first in each interval. */
    Processes(Kernel kernel, Cpus cpus, Supplier<Map<String, Long>> pids) {
        this.kernel = kernel;
        this.cpus = cpus;
        this.cgroups = new Cgroups(kernel);
        this.pids = pids;
    }

    /** As of the last sample. */
    Map<String, Long> present() {
        return present;
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) {
        present = pids.get();
        present.forEach((name, pid) -> {
            WatchedProcess process = watched.get(name);
            if (process == null || process.pid() != pid) {
                process = new WatchedProcess(kernel, cpus, cgroups, name, pid);
                watched.put(name, process);
            }
            process.sample(host, facts);
        });
        facts.put(
                FACT,
                watched.isEmpty()
                        ? "not watched: no broker's or object store's process is visible to this user and container"
                        : String.join(", ", watched.keySet()));
        if (!cgroups.mounted()) {
            facts.put("cgroups", "not watched: no cgroup file system is mounted");
        }
    }
}
