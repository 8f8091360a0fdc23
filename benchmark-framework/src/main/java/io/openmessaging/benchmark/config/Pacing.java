package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Optional;

/**
 * The rates of a run beside {@code producerRate}, in messages a second.
 *
 * @param schedule changes during the measured time, which they count from
 * @param consumerRate the most that each subscription to a topic reads; 0 for no limit
 */
public record Pacing(
        List<RateSchedule.Change> schedule,
        Optional<Double> warmupRate,
        Optional<Double> buildRate,
        Optional<Double> drainRate,
        double consumerRate,
        double searchStartRate,
        Optional<LatencyLimit> latencyLimit) {
    static Pacing of(Settings keys) {
        return new Pacing(
                keys.sections("rateSchedule").stream()
                        .map(RateSchedule.Change::of)
                        .toList(),
                keys.number("warmupProducerRate"),
                keys.number("buildProducerRate"),
                keys.number("drainProducerRate"),
                keys.number("consumerRate").orElse(0.0),
                keys.number("searchStartRate").orElse(1000.0),
                keys.text("latencyLimit").map(LatencyLimit::parse));
    }
}
