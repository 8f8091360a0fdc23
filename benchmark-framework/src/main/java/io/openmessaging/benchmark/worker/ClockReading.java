package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.metrics.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A host's two clocks, read together.
 *
 * @param boot the same on hosts that share a kernel; empty when unknown
 */
public record ClockReading(long monotonicNanos, long epochNanos, String boot) {
    private static final String BOOT = readBoot();

    public static ClockReading of(Clock clock) {
        return new ClockReading(clock.nanoTime(), clock.epochNanos(), BOOT);
    }

    private static String readBoot() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
        } catch (IOException notLinux) {
            return "";
        }
    }
}
