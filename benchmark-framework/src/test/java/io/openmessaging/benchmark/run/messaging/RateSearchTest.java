package io.openmessaging.benchmark.run.messaging;

import static org.assertj.core.api.Assertions.assertThat;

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
}
