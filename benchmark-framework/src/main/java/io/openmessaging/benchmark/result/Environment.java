package io.openmessaging.benchmark.result;

import java.util.Map;

/**
 * Where a run took place.
 *
 * @param version Brokerlab's, on the coordinator
 * @param hosts facts about each worker's host and JVM, by the worker's name
 * @param facts what probes and embedded services said of the system, by their names
 */
public record Environment(
        String version, Map<String, Map<String, String>> hosts, Map<String, Map<String, String>> facts) {
    /** Whether any host was a CPU that QEMU emulates, on which a run shows function and never speed. */
    public boolean emulated() {
        return hosts.values().stream()
                .anyMatch(host -> host.getOrDefault("cpu", "").startsWith("QEMU TCG"));
    }
}
