package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.spi.Probe;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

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

    /** What system was measured, and its version, if a probe said. */
    public Optional<String> system() {
        return facts.values().stream()
                .map(ofProbe -> ofProbe.get(Probe.SYSTEM_VERSION))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** The most that any probe or service knew of, since a broker that is down is paid for too. */
    public Optional<Long> brokers() {
        return said(Probe.BROKERS).stream()
                .filter(count -> count.matches("[1-9]\\d{0,8}"))
                .map(Long::valueOf)
                .max(Comparator.naturalOrder());
    }

    /** What probes ask a reader of the figures to bear in mind. */
    public List<String> notes() {
        return said(Probe.NOTE);
    }

    /** See {@link Probe#STAND_IN}. */
    public List<String> standIns() {
        return said(Probe.STAND_IN);
    }

    private List<String> said(String fact) {
        return facts.values().stream()
                .map(ofProbe -> ofProbe.get(fact))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
