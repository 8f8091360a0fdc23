package io.openmessaging.benchmark.run.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.worker.ClockReading;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

final class ClockTrackTest {
    private static final long SECOND = 1_000_000_000;

    private static ClockTrack.Trip trip(long at, long trueOffset, long out, long back) {
        long theirs = at + out + trueOffset;
        return ClockTrack.Trip.of(
                new ClockReading(at, at, "ours"), new ClockReading(theirs, theirs, "theirs"), at + out + back);
    }

    @Property(seed = "1", tries = 200)
    void theTrueOffsetStaysWithinTheStatedUncertaintyHoweverClocksDrift(
            @ForAll long seed, @ForAll @IntRange(min = -200, max = 200) int ppm) {
        SplittableRandom random = new SplittableRandom(seed);
        LongUnaryOperator truth = at -> 77 * SECOND + at / 1_000_000 * ppm;
        ClockTrack track = new ClockTrack(trip(0, truth.applyAsLong(0), 100_000, 200_000));
        long worst = 0;
        for (long at = 10 * SECOND; at <= 3600 * SECOND; at += 10 * SECOND) {
            worst = Math.max(worst, Math.abs(track.offsetNanos() - truth.applyAsLong(at)));
            track.add(trip(
                    at, truth.applyAsLong(at), random.nextLong(100_000, 600_000), random.nextLong(100_000, 600_000)));
        }

        assertThat(worst / 1e6).isLessThanOrEqualTo(track.describe().uncertaintyMs() + 0.001);
        assertThat(worst).as("drift does not pile up").isLessThan(1_500_000 + 10_000L * Math.abs(ppm));
        if (Math.abs(ppm) > 1) {
            assertThat(track.describe().driftPpm()).isCloseTo(ppm, within(0.5));
        }
    }

    @Test
    void oneSlowTripUnderLoadChangesNothing() {
        ClockTrack track = new ClockTrack(trip(0, SECOND, 100_000, 100_000));

        track.add(trip(10 * SECOND, SECOND, 40_000_000, 100_000));

        assertThat(track.offsetNanos()).isEqualTo(SECOND);
        assertThat(track.describe().uncertaintyMs()).isEqualTo(0.1);
    }

    @Test
    void processesOnOneKernelShareItsClockExactly() {
        ClockTrack.Trip trip = ClockTrack.Trip.of(new ClockReading(0, 0, "a"), new ClockReading(900, 900, "a"), 1000);

        assertThat(List.of(trip.offsetNanos(), trip.errorNanos())).containsOnly(0L);
    }
}
