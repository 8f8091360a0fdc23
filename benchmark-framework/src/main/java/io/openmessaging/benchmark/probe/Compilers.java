package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.metrics.PhaseFigures;
import io.openmessaging.benchmark.metrics.Telemetry;
import java.util.Map;

/** How hard the JIT compilers of the generators and the embedded services work, in percent of one core. */
public final class Compilers {

    private Compilers() {}

    /** Of the JVM with the busiest compilers. A monitor's servers are the user's, and do not count. */
    public static double busiestPercent(Map<String, Double> figures) {
        // The JVM's own figure includes waiting for a CPU, so it serves only where the kernel gives none.
        double generators = figures.entrySet().stream()
                .filter(figure -> figure.getKey().startsWith(Telemetry.PROCESS_COMPILER + "@")
                        && figure.getKey().endsWith("/generator"))
                .mapToDouble(Map.Entry::getValue)
                .max()
                .orElse(figures.getOrDefault(Telemetry.GENERATOR_COMPILER, 0.0));
        return new PhaseFigures(figures)
                .byPart(Telemetry.PROCESS_COMPILER, Host.EMBEDDED).values().stream()
                        .reduce(generators, Math::max);
    }
}
