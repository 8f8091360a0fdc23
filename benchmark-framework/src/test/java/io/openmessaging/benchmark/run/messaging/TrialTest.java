package io.openmessaging.benchmark.run.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class TrialTest {
    private static final double CAPACITY = 20_000;

    /** As over an object store, messages share their luck: here all those of one second, which is the worst case. */
    @ParameterizedTest
    @CsvSource({"0.001, 0.002", "0.1, 0.7", "1, 5"})
    void theSearchLandsJustUnderTheCapacityThoughEachSecondHasItsOwnLatency(double least, double most)
            throws InterruptedException {
        for (int seed = 0; seed < 10; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double found = RateSearchTest.search(10_000, (rate, length) -> {
                Trial trial = new Trial(rate, 0, most, length == RateSearch.Length.SHORT ? 3 : 8, 1);
                double served = Math.min(rate, CAPACITY);
                for (int second = 0; trial.outcome().isEmpty(); second++) {
                    double latency = random.nextDouble(least, most) + (1 - served / rate) * second;
                    Metrics metrics = new Metrics();
                    metrics.time(Names.PUBLISH, (long) (latency * 1e9));
                    metrics.count(Names.ACKNOWLEDGED, "msg", (long) (served
                            * Math.max(0, Math.min(1, second + 1 - (least + most) / 2))));
                    trial.add(metrics);
                }
                return trial.outcome().orElseThrow() == Trial.Outcome.HELD;
            });

            assertThat(found).as("seed %d", seed).isBetween(0.9 * CAPACITY, CAPACITY);
        }
    }
}
