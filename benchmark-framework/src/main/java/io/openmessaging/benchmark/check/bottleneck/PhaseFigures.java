package io.openmessaging.benchmark.check.bottleneck;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A phase's figures, looked up by name and source. */
final class PhaseFigures {
    private final NavigableMap<String, Double> values;

    PhaseFigures(Map<String, Double> summary) {
        values = new TreeMap<>(summary);
    }

    /** NaN when it is absent, which passes no threshold. */
    double get(String name) {
        return values.getOrDefault(name, Double.NaN);
    }

    /** The figures whose names start so, by the rest of their names. */
    Map<String, Double> after(String prefix) {
        Map<String, Double> found = new TreeMap<>();
        values.subMap(prefix, prefix + Character.MAX_VALUE)
                .forEach((name, value) -> found.put(name.substring(prefix.length()), value));
        return found;
    }
}
