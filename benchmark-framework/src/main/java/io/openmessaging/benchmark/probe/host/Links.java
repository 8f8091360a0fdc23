package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Network interfaces, from /proc/net/dev, against their speeds. */
final class Links implements ResourceReader {
    static final String FACT = "links";

    private static final int SENT_BYTES = 8;

    private final Kernel kernel;
    private final double givenBitsPerSecond;
    private final CounterDeltas rises = new CounterDeltas();
    private final Map<String, Double> speeds = new TreeMap<>();

    Links(Kernel kernel, double givenBitsPerSecond) {
        this.kernel = kernel;
        this.givenBitsPerSecond = givenBitsPerSecond;
    }

    /** All that embedded services send and receive. */
    static Links loopback(Kernel kernel) {
        Links links = new Links(kernel, 0);
        links.speeds.put("lo", 0.0);
        return links;
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) throws IOException {
        Map<String, long[]> used = new TreeMap<>();
        for (String line : kernel.read("proc/net/dev").lines().toList()) {
            int colon = line.lastIndexOf(':');
            String name = line.substring(0, Math.max(0, colon)).strip();
            if (colon > 0 && (speeds.isEmpty() ? !name.equals("lo") : speeds.containsKey(name))) {
                long[] totals = Kernel.numbers(Kernel.words(line.substring(colon + 1)), 0, SENT_BYTES + 1);
                if (totals[SENT_BYTES] > 0) {
                    used.put(name, new long[] {totals[0], totals[SENT_BYTES]});
                }
            }
        }
        if (speeds.isEmpty()) {
            choose(used.keySet());
            used.keySet().retainAll(speeds.keySet());
            facts.put(FACT, describe());
        }
        used.forEach((name, totals) -> rises.since(name, totals).ifPresent(rise -> {
            Readings link = host.of(name);
            link.throughput(Telemetry.NET_IN, rise[0]);
            link.throughput(Telemetry.NET_OUT, rise[1]);
            // Links are full duplex, so the busier direction counts.
            link.share(
                    Telemetry.NET_BUSY,
                    8.0 * Math.max(rise[0], rise[1]),
                    speeds.getOrDefault(name, 0.0) * link.seconds());
        }));
    }

    /** Bridges, bonds and tunnels repeat the hardware's traffic, but a container has nothing else. */
    private void choose(Set<String> used) {
        List<String> hardware = used.stream()
                .filter(name -> kernel.has("sys/class/net/" + name + "/device"))
                .toList();
        if (hardware.isEmpty()) {
            // The speed that a virtual link states is made up.
            used.forEach(name -> speeds.put(name, givenBitsPerSecond));
        }
        hardware.forEach(name -> speeds.put(name, givenBitsPerSecond > 0 ? givenBitsPerSecond : statedSpeed(name)));
    }

    /** The file is in Mbit/s, and holds -1 or cannot be read where the speed is unknown. */
    private double statedSpeed(String name) {
        return kernel.find("sys/class/net/" + name + "/speed")
                .filter(text -> text.matches("\\d{1,7}"))
                .map(text -> Double.parseDouble(text) * 1e6)
                .orElse(0.0);
    }

    private String describe() {
        return speeds.isEmpty()
                ? "not watched: only loopback has carried traffic"
                : speeds.entrySet().stream()
                        .map(link -> link.getKey()
                                + (link.getValue() > 0
                                        ? " (" + Math.round(link.getValue() / 1e6) + " Mbit/s)"
                                        : " (speed unknown)"))
                        .collect(Collectors.joining(", "));
    }
}
