package io.openmessaging.benchmark.probe;

import java.util.Map;

/** How hard the JIT compilers of the generators and the embedded services work, in percent of one core. */
public final class Compilers {
    public static final String OF_GENERATOR = "generator.compilerPercent";
    public static final String OF_PROCESS = "process.compilerPercent";

    private Compilers() {}

    /** Of the JVM with the busiest compilers. A monitor's servers are the user's, and do not count. */
    public static double busiestPercent(Map<String, Double> figures) {
        return figures.entrySet().stream()
                .filter(figure -> figure.getKey().equals(OF_GENERATOR)
                        || figure.getKey().startsWith(OF_PROCESS + "@" + Host.EMBEDDED + "/"))
                .mapToDouble(Map.Entry::getValue)
                .max()
                .orElse(0);
    }
}
