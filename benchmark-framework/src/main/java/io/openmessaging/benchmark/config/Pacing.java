package io.openmessaging.benchmark.config;

import static io.openmessaging.benchmark.config.MessagingKeys.BUILD_PRODUCER_RATE;
import static io.openmessaging.benchmark.config.MessagingKeys.CONSUMER_RATE;
import static io.openmessaging.benchmark.config.MessagingKeys.DRAIN_PRODUCER_RATE;
import static io.openmessaging.benchmark.config.MessagingKeys.RATE_SCHEDULE;
import static io.openmessaging.benchmark.config.MessagingKeys.SEARCH_START_RATE;
import static io.openmessaging.benchmark.config.MessagingKeys.WARMUP_PRODUCER_RATE;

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
        RateScale scale,
        List<RateSchedule.Change> schedule,
        Optional<Double> warmupRate,
        Optional<Double> buildRate,
        Optional<Double> drainRate,
        double consumerRate,
        double searchStartRate) {
    static Pacing of(Settings keys) {
        RateScale scale = RateScale.of(keys);
        return new Pacing(
                scale,
                keys.get(RATE_SCHEDULE).stream()
                        .map(entry -> RateSchedule.Change.of(entry, keys))
                        .toList(),
                keys.find(WARMUP_PRODUCER_RATE).map(Double::valueOf).map(scale::times),
                keys.find(BUILD_PRODUCER_RATE).map(Double::valueOf).map(scale::times),
                keys.find(DRAIN_PRODUCER_RATE).map(Double::valueOf).map(scale::times),
                keys.find(CONSUMER_RATE).map(Double::valueOf).orElse(0.0),
                scale.searched() ? scale.writtenRate() : Double.parseDouble(keys.get(SEARCH_START_RATE)));
    }
}
