package io.openmessaging.benchmark.probe.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How long tasks have run on each CPU, by the scheduler's clock, which also times each process. */
final class TaskTime {
    private static final String ACCOUNTING = "sys/fs/cgroup/cpuacct/";
    /** Counted from the CPU's name in /proc/schedstat. */
    private static final int RUN_NANOS = 7;

    private TaskTime() {}

    /** Running totals in ticks, by names such as {@code cpu0}. Empty where the kernel shows neither source. */
    static Map<String, Long> read(Kernel kernel) {
        Map<String, Long> ticks = new HashMap<>();
        // Only the root group has this file. A container's own group would hide its neighbours.
        if (kernel.has(ACCOUNTING + "release_agent")) {
            List<String> nanos = Kernel.words(
                    kernel.find(ACCOUNTING + "cpuacct.usage_percpu").orElse(""));
            for (int cpu = 0; cpu < nanos.size(); cpu++) {
                ticks.put("cpu" + cpu, ticks(nanos.get(cpu)));
            }
        } else {
            kernel.find("proc/schedstat")
                    .orElse("")
                    .lines()
                    .filter(line -> line.startsWith("cpu"))
                    .map(Kernel::words)
                    .forEach(words -> ticks.put(words.get(0), ticks(words.get(RUN_NANOS))));
        }
        return ticks;
    }

    private static long ticks(String nanos) {
        return Math.round(Long.parseLong(nanos) / 1e9 * Kernel.TICKS_PER_SECOND);
    }
}
