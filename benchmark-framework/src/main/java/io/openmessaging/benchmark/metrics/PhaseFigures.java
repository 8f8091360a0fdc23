package io.openmessaging.benchmark.metrics;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A phase's figures, looked up by name and source. */
public final class PhaseFigures {
    private final NavigableMap<String, Double> values;

    public PhaseFigures(Map<String, Double> summary) {
        values = new TreeMap<>(summary);
    }

    /** NaN when it is absent, which passes no threshold. */
    public double get(String name) {
        return values.getOrDefault(name, Double.NaN);
    }

    /** A metric's figures by their sources. */
    public Map<String, Double> bySource(String metric) {
        return after(metric + "@");
    }

    /** A metric's figures of one host, by disk, link, mount or process. */
    public Map<String, Double> byPart(String metric, String host) {
        return after(metric + "@" + host + "/");
    }

    private Map<String, Double> after(String prefix) {
        Map<String, Double> found = new TreeMap<>();
        values.subMap(prefix, prefix + Character.MAX_VALUE)
                .forEach((name, value) -> found.put(name.substring(prefix.length()), value));
        return found;
    }
}
