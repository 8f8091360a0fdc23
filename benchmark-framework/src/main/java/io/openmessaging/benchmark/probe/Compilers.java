package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.metrics.PhaseFigures;
import io.openmessaging.benchmark.metrics.Telemetry;
import java.util.Map;

/** How hard the JIT compilers of the generators and the embedded services work, in percent of one core. */
public final class Compilers {

    private Compilers() {}

    /** Of the JVM with the busiest compilers. A monitor's servers are the user's, and do not count. */
    public static double busiestPercent(Map<String, Double> figures) {
        return new PhaseFigures(figures)
                .byPart(Telemetry.PROCESS_COMPILER, Host.EMBEDDED).values().stream()
                        .reduce(figures.getOrDefault(Telemetry.GENERATOR_COMPILER, 0.0), Math::max);
    }
}
