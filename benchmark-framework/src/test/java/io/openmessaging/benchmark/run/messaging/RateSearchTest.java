package io.openmessaging.benchmark.run.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

class RateSearchTest {
    @Property(seed = "1", tries = 300)
    void landsJustUnderAnyCapacityDespiteAStallAndAColdStart(
            @ForAll @DoubleRange(min = 20, max = 5e6) double capacity,
            @ForAll @IntRange(max = 40) int stalledTrial,
            @ForAll @IntRange(max = 20) int coldTrials)
            throws InterruptedException {
        double found = new RateSearch(new RateSearch.Trials() {
                    private int trials;

                    @Override
                    public boolean holds(double rate, RateSearch.Length length) {
                        boolean cold = trials < coldTrials;
                        return trials++ != stalledTrial && rate <= (cold ? capacity / 4 : capacity * 1.01);
                    }

                    @Override
                    public boolean warm() {
                        return trials > coldTrials;
                    }

                    @Override
                    public String lastVerdict() {
                        return "";
                    }
                })
                .find(1000);

        assertThat(found).isBetween(0.9 * capacity, capacity);
    }

    @Property(seed = "1", tries = 300)
    void aLimitThatOnlyLongTrialsShowIsFoundAsClosely(
            @ForAll @DoubleRange(min = 200, max = 5e5) double capacity,
            @ForAll @DoubleRange(min = 1, max = 5) double burst)
            throws InterruptedException {
        double found =
                search(1000, (rate, length) -> rate <= capacity * (length == RateSearch.Length.SHORT ? burst : 1));

        assertThat(found).isBetween(0.92 * capacity, capacity);
    }

    @Property(seed = "1", tries = 300)
    void aLimitThatWandersIsNotOverloadedAgainAndAgain(@ForAll long seed) throws InterruptedException {
        Random random = new Random(seed);
        List<Double> tried = new ArrayList<>();
        double found = search(1000, (rate, length) -> {
            tried.add(rate);
            return rate <= 7500 + 3000 * random.nextDouble();
        });

        assertThat(found).isBetween(5000.0, 10_500.0);
        assertThat(tried).filteredOn(rate -> rate > 18_000).hasSizeLessThan(2);
    }

    /** Of a system that is warm throughout. */
    static double search(double firstRate, BiPredicate<Double, RateSearch.Length> system) throws InterruptedException {
        return new RateSearch(new RateSearch.Trials() {
                    @Override
                    public boolean holds(double rate, RateSearch.Length length) {
                        return system.test(rate, length);
                    }

                    @Override
                    public boolean warm() {
                        return true;
                    }

                    @Override
                    public String lastVerdict() {
                        return "";
                    }
                })
                .find(firstRate);
    }
}
