package io.openmessaging.benchmark.probe.host;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.spi.MetricSink;

/**
 * Takes one interval's figures of a host, or of one of its devices or processes.
 *
 * @param seconds since the last interval's
 */
record Readings(MetricSink sink, String source, double seconds) {
    Readings of(String part) {
        return new Readings(sink, source + "/" + part, seconds);
    }

    /** A figure that is not finite, such as a latency over no operations, is left out. */
    void level(String name, String unit, double value) {
        if (Double.isFinite(value)) {
            sink.gauge(name + "@" + source, unit, value);
        }
    }

    /** The kernel counts in ticks, so a full resource can read a little over its whole. */
    void share(String name, double part, double whole) {
        if (whole > 0) {
            level(name, "%", Math.min(100, 100 * part / whole));
        }
    }

    void throughput(String name, long bytes) {
        level(name, "MiB/s", bytes / Figures.MIB / seconds);
    }

    /** The rate, mean latency and mean queue of operations that took {@code millis} between them. */
    void operations(String rate, String latency, String queue, long count, long millis) {
        level(rate, "op/s", count / seconds);
        level(latency, "ms", (double) millis / count);
        level(queue, "requests", millis / 1e3 / seconds);
    }
}
