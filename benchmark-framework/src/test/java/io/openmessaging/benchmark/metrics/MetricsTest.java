package io.openmessaging.benchmark.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Metric;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final Metric SIZE = Metric.of("size", "B", Metric.Better.LOWER, "size");
    private static final Metric BUSY = Metric.of("busy", "%", Metric.Better.LOWER, "busy");

    @Test
    void meansAreWeighedHoweverTheyAreGroupedAndLevelsKeepTheHighest() {
        Metrics worker = new Metrics();
        worker.merge(probe(100, 6));
        worker.merge(probe(1000, 1));
        Metrics fleet = probe(400, 1);

        fleet.merge(worker);
        fleet.merge(probe(9000, 0));

        assertThat(fleet.gauges()).containsEntry("size", 250.0).containsEntry("busy", 9000.0);
    }

    private static Metrics probe(double value, double weight) {
        Metrics metrics = new Metrics();
        metrics.mean(SIZE, value, weight);
        metrics.gauge(BUSY, value);
        return metrics;
    }
}
