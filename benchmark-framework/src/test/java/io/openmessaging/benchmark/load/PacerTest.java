package io.openmessaging.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PacerTest {
    @Property(seed = "1", tries = 200)
    void sendersShareOneEvenScheduleWithoutGapOrOverlap(
            @ForAll @IntRange(min = 1, max = 9) int producers,
            @ForAll @IntRange(min = 1, max = 4) int threads,
            @ForAll @DoubleRange(min = 0.5, max = 5e6) double rate,
            @ForAll @IntRange(min = 1, max = 200) int count) {
        Order.Pace pace = new Order.Pace(1000, Order.UNLIMITED, rate, count);
        List<Long> dues = new ArrayList<>();
        for (int thread = 0; thread < Math.min(threads, producers); thread++) {
            int[] own = IntStream.iterate(thread, id -> id < producers, id -> id + threads)
                    .toArray();
            Pacer pacer = new Pacer(pace, own, producers);
            for (long i = 0; i < pacer.count(); i++) {
                long due = pacer.dueNanos(i / own.length, (int) (i % own.length));
                assertThat(pacer.dueBefore(due)).isEqualTo(i);
                assertThat(pacer.dueBefore(due + 1)).isEqualTo(i + 1);
                dues.add(due);
            }
        }
        Collections.sort(dues);
        assertThat(dues).hasSize(count);
        for (int j = 0; j < count; j++) {
            assertThat((double) dues.get(j)).isCloseTo(1000 + j * 1e9 / rate, within(1.0));
        }
    }

    @Test
    void aRateWhosePeriodIsNoWholeNanosecondDoesNotDriftOverADay() {
        Pacer pacer = new Pacer(new Order.Pace(0, Order.UNLIMITED, 3e6, Order.UNLIMITED), new int[] {0}, 1);

        assertThat(pacer.dueBefore(TimeUnit.DAYS.toNanos(1))).isEqualTo(3_000_000L * 86_400);
    }
}
