package io.openmessaging.benchmark.analysis.trend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.study.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Thirty nights of three runs, which vary much more from night to night than within one. */
class TrendTest {
    private static final String P99 = "endToEnd.p99Ms";
    private static final Tolerance FIVE_PERCENT = new Tolerance(Optional.of(P99), 0.05);
    private static final int NIGHTS = 30;

    private static Trend trend(long seed, double noise, IntToDoubleFunction level) {
        Random random = new Random(seed);
        List<Side> nights = new ArrayList<>();
        for (int night = 0; night < NIGHTS; night++) {
            double ms = level.applyAsDouble(night) * Math.exp(noise * random.nextGaussian());
            nights.add(new Side("night " + night, Runs.of("a").repeats(P99, ms * 0.999, ms, ms * 1.001), Map.of()));
        }
        return Trend.of("a", nights, FIVE_PERCENT, 1);
    }

    private static Levels levels(long seed, double noise, IntToDoubleFunction level) {
        Random random = new Random(seed);
        double[] logs = IntStream.range(0, NIGHTS)
                .mapToDouble(night -> Math.log(level.applyAsDouble(night)) + noise * random.nextGaussian())
                .toArray();
        return Levels.of(logs, 0.001, 0.001);
    }

    @ParameterizedTest
    @CsvSource({"0.01, 1000", "0.03, 995", "0.05, 980"})
    void aStepOfTwentyPercentIsPlacedWithinOneNight(double noise, int leastOfAThousand) {
        long placed = IntStream.range(0, 1000)
                .filter(seed -> {
                    int at = 4 + seed % 23;
                    List<Levels.Level> found =
                            levels(seed, noise, night -> night < at ? 10 : 12).levels();
                    return found.size() > 1 && found.stream().anyMatch(level -> Math.abs(level.from() - at) <= 1);
                })
                .count();

        assertThat(placed).isGreaterThanOrEqualTo(leastOfAThousand);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0.03, 1", "0.15, 1", "0.03, 3", "0.03, 0.5"})
    void aFlatSeriesIsHardlyEverCutEvenWithAnOutlier(double noise, double outlier) {
        long cut = IntStream.range(0, 1000)
                .filter(seed -> levels(seed, noise, night -> night == seed % NIGHTS ? 10 * outlier : 10)
                                .levels()
                                .size()
                        > 1)
                .count();

        assertThat(cut).isLessThanOrEqualTo(3);
    }

    @Test
    void aStepFailsTheGateAndAFlatSeriesPasses() {
        for (int seed = 0; seed < 10; seed++) {
            Trend stepped = trend(seed, 0.03, night -> night < 17 ? 10 : 12);

            assertThat(stepped.state()).isEqualTo(Trend.State.WORSE);
            assertThat(stepped.levels().get(1).from()).isBetween(16, 18);
            assertThat(trend(seed, 0.1, night -> 10).state()).isEqualTo(Trend.State.NO_WORSE);
        }
    }

    @Test
    void onlyWhereTheSeriesStandsNowDecides() {
        Trend mended = trend(1, 0.02, night -> night >= 10 && night < 20 ? 12 : 10);

        assertThat(mended.levels()).hasSize(3);
        assertThat(mended.state()).isEqualTo(Trend.State.NO_WORSE);
        assertThat(trend(1, 0.02, night -> night < 15 ? 12 : 10).state()).isEqualTo(Trend.State.NO_WORSE);
        assertThat(trend(1, 0.002, night -> night < 15 ? 10 : 10.3).state()).isEqualTo(Trend.State.NO_WORSE);
        assertThat(trend(1, 0.02, night -> night >= 10 && night < 20 ? 8 : 10).state())
                .isEqualTo(Trend.State.WORSE);
        assertThat(trend(1, 0.02, night -> night == 10 || night == 11 ? 5 : 10).state())
                .isEqualTo(Trend.State.NO_WORSE);
    }

    @Test
    void oneBadNightCannotBeToldAndTwoAreAChange() {
        assertThat(trend(1, 0.02, night -> night < 29 ? 10 : 13).state()).isEqualTo(Trend.State.LATEST_WORSE);
        assertThat(trend(1, 0.02, night -> night < 28 ? 10 : 13).state()).isEqualTo(Trend.State.WORSE);
        assertThat(trend(1, 0.02, night -> night == 28 ? 13 : 10).state()).isEqualTo(Trend.State.NO_WORSE);
    }

    @Test
    void aSlowDriftFailsThoughOnlyALateLevelLasted() {
        double[] levels = {10, 10.4, 10.8, 11.2, 11.6};
        assertThat(trend(1, 0.001, night -> night < 20 ? levels[night / 4] : night < 26 ? 12 : 12.4)
                        .state())
                .isEqualTo(Trend.State.WORSE);
        assertThat(trend(1, 0.001, night -> night < 6 ? 13 : night < 26 ? levels[(night - 6) / 4] : 12)
                        .state())
                .isEqualTo(Trend.State.WORSE);
    }
}
