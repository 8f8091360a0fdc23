package io.openmessaging.benchmark.load.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Metrics;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.HdrHistogram.Histogram;

class SpanHistogramTest {
    @Property(tries = 200, seed = "1")
    void equalsAHistogramThatRecordsEachSpan(
            @ForAll @LongRange(max = 20_000_000) long start,
            @ForAll List<@IntRange(min = -1500, max = 1500) Integer> steps) {
        SpanHistogram quick = new SpanHistogram();
        Histogram plain = Metrics.newHistogram();
        long nanos = start / 500 * 500;
        for (int step : steps) {
            // Often on the very edge of a microsecond.
            nanos += step % 2 == 0 ? step / 500 * 500 : step;
            quick.record(nanos, 2);
            plain.recordValueWithCount(Metrics.toMicros(Math.max(0, nanos)), 2);
        }
        assertThat(quick.flush()).isEqualTo(plain);
    }
}
