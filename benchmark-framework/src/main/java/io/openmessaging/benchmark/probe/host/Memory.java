package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Telemetry;
import java.io.IOException;
import java.util.Map;

/** Memory in use, and the page cache that has yet to reach a disk, from /proc/meminfo. */
final class Memory implements ResourceReader {
    private final Kernel kernel;

    Memory(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public String name() {
        return "memory";
    }

    @Override
    public void sample(Readings host, Map<String, String> facts) throws IOException {
        String text = kernel.read("proc/meminfo");
        double total = mebibytes(text, "MemTotal:");
        facts.put("memoryMiB", Long.toString(Math.round(total)));
        host.share(Telemetry.MEMORY_USED, total - mebibytes(text, "MemAvailable:"), total);
        host.level(Telemetry.MEMORY_DIRTY, "MiB", mebibytes(text, "Dirty:"));
        host.level(Telemetry.MEMORY_WRITEBACK, "MiB", mebibytes(text, "Writeback:"));
    }

    private static double mebibytes(String text, String key) {
        return Kernel.value(text, key).map(Double::parseDouble).orElse(Double.NaN) / 1024;
    }
}
