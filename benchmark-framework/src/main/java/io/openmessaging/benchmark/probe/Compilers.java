package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.util.Map;

/** How hard the JIT compilers of the generators and the embedded services work, in percent of one core. */
public final class Compilers {

    private Compilers() {}

    /** Of the JVM with the busiest compilers. A monitor's servers are the user's, and do not count. */
    public static double busiestPercent(Map<String, Double> figures) {
        return figures.entrySet().stream()
                .filter(figure -> figure.getKey().equals(Telemetry.GENERATOR_COMPILER)
                        || figure.getKey().startsWith(Telemetry.PROCESS_COMPILER + "@" + Host.EMBEDDED + "/"))
                .mapToDouble(Map.Entry::getValue)
                .max()
                .orElse(0);
    }
}
