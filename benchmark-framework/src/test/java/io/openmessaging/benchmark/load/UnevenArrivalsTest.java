package io.openmessaging.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.config.value.Bursts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class UnevenArrivalsTest {
    private static final long SECOND = 1_000_000_000;
    private static final Bursts BURSTS = new Bursts(10 * SECOND, 2 * SECOND, 6);
    private static final int[] ALONE = {0};

    private static Pacer pacer(double rate, Arrivals arrivals, long seed, RateSchedule.Change... changes) {
        return new Pacer(
                new Order.Pace(0, Order.UNLIMITED, rate, Order.UNLIMITED, List.of(changes)).bursting(arrivals, 0),
                arrivals,
                seed,
                ALONE,
                1);
    }

    @Property(seed = "1", tries = 40)
    void sendersShareOneScheduleHoweverTheProducersAreDealt(
            @ForAll @IntRange(min = 1, max = 9) int producers,
            @ForAll @IntRange(min = 1, max = 4) int threads,
            @ForAll @DoubleRange(min = 50, max = 5e6) double rate,
            @ForAll boolean poisson,
            @ForAll boolean ramp,
            @ForAll long seed) {
        int count = PoissonPlaces.BLOCK + 500;
        Arrivals arrivals = new Arrivals(poisson, BURSTS);
        Order.Pace pace = new Order.Pace(
                        1000,
                        Order.UNLIMITED,
                        rate,
                        count,
                        List.of(new RateSchedule.Change(3 * SECOND, 2 * rate, ramp)))
                .bursting(arrivals, SECOND);
        Pacer whole = new Pacer(pace, arrivals, seed, ALONE, 1);
        List<Long> dues = new ArrayList<>();
        for (int thread = 0; thread < Math.min(threads, producers); thread++) {
            int[] own = IntStream.iterate(thread, id -> id < producers, id -> id + threads)
                    .toArray();
            Pacer pacer = new Pacer(pace, arrivals, seed, own, producers);
            for (long i = 0; i < pacer.count(); i++) {
                long due = pacer.dueNanos(i / own.length, (int) (i % own.length));
                if (i % 16 == 0) {
                    assertThat(i).isBetween(pacer.dueBefore(due), pacer.dueBefore(due + 1) - 1);
                }
                dues.add(due);
            }
        }
        Collections.sort(dues);
        assertThat(dues)
                .isEqualTo(LongStream.range(0, count)
                        .mapToObj(i -> whole.dueNanos(i, 0))
                        .toList());
    }

    @Property(seed = "1", tries = 10)
    void poissonGapsAreExponentialAndIndependent(@ForAll long seed) {
        Pacer pacer = pacer(1000, new Arrivals(true, null), seed);
        double[] gaps = LongStream.range(0, 40_000)
                .mapToDouble(i -> (pacer.dueNanos(i + 1, 0) - pacer.dueNanos(i, 0)) / 1e6)
                .toArray();
        assertThat(StatUtils.variance(gaps)).isCloseTo(1, within(0.07));
        assertThat(StatUtils.percentile(gaps, 50)).isCloseTo(Math.log(2), within(0.03));
        double[] counts = LongStream.range(0, 2000)
                .mapToDouble(i -> (double) (pacer.dueBefore((i + 1) * SECOND / 50) - pacer.dueBefore(i * SECOND / 50)))
                .toArray();
        assertThat(StatUtils.variance(counts)).isCloseTo(20, within(3.0));
        assertThat(pacer.dueNanos(7, 0))
                .isNotEqualTo(pacer(1000, new Arrivals(true, null), seed + 1).dueNanos(7, 0));
    }

    @Property(seed = "1", tries = 30)
    void theRateDoesNotDriftOverADay(@ForAll @DoubleRange(min = 1, max = 3e6) double rate, @ForAll long seed) {
        Pacer pacer = pacer(rate, new Arrivals(true, BURSTS), seed);
        assertThat((double) pacer.dueBefore(86_400 * SECOND)).isCloseTo(rate * 86_400, within(150.0));
    }

    @Test
    void aBurstIsSoManyTimesTheRateBetweenBurstsAndAStepComesOnTime() {
        Pacer pacer = pacer(
                100,
                new Arrivals(false, BURSTS),
                1,
                new RateSchedule.Change(11 * SECOND, 0, false),
                new RateSchedule.Change(13 * SECOND, 200, false));
        assertThat(LongStream.range(0, 14).map(i -> pacer.dueBefore((i + 1) * SECOND) - pacer.dueBefore(i * SECOND)))
                .containsExactly(300L, 300L, 50L, 50L, 50L, 50L, 50L, 50L, 50L, 50L, 300L, 0L, 0L, 100L);
        assertThat(pacer.aboveMeanBefore(2 * SECOND)).isEqualTo(400);
    }
}
