package io.openmessaging.benchmark.cost;

import java.util.Locale;
import java.util.OptionalDouble;

/**
 * One tool's run.
 *
 * @param cpuNanos for each message, without the JIT compiler's threads
 * @param compilerNanos those threads, for each message
 * @param reportedOverActual {@code generator.cpuNsPerMessage} over what the operating system counted; only ours have it
 */
record Measurement(
        double cpuNanos,
        double compilerNanos,
        double perSecond,
        long peakMebibytes,
        OptionalDouble reportedOverActual) {
    String csv() {
        return String.format(Locale.ROOT, "%.1f,%.1f,%.0f,%d,", cpuNanos, compilerNanos, perSecond, peakMebibytes)
                + (reportedOverActual.isPresent()
                        ? String.format(Locale.ROOT, "%.3f", reportedOverActual.getAsDouble())
                        : "");
    }
}
