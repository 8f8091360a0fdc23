package io.openmessaging.benchmark.check.bottleneck;

import io.openmessaging.benchmark.probe.Host;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The hosts that share one kernel, and so its CPUs and disks: a broker's host, or all of an embedded run. */
record Machine(List<WatchedHost> hosts) {
    static List<Machine> of(List<WatchedHost> hosts) {
        return hosts.stream()
                .collect(Collectors.groupingBy(WatchedHost::machine, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Machine::new)
                .toList();
    }

    /** The host whose figures stand for the machine's: a monitor, if one has any. */
    WatchedHost witness() {
        return hosts.stream()
                .min(Comparator.comparing((WatchedHost host) -> Double.isNaN(host.cpu()))
                        .thenComparing(host -> host.is(Host.LOAD)))
                .orElseThrow();
    }

    boolean has(String role) {
        return hosts.stream().anyMatch(host -> host.is(role));
    }

    boolean serves() {
        return !hosts.stream().allMatch(host -> host.is(Host.LOAD));
    }

    String owner() {
        return has(Host.EMBEDDED) ? "the shared machine's" : witness().name() + "'s";
    }
}
