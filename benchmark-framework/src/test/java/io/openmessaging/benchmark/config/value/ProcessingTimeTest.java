package io.openmessaging.benchmark.config.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessingTimeTest {
    @ParameterizedTest
    @CsvSource({
        "5ms, 5, 5",
        "200us, 0.2, 0.2",
        "0.5 s, 500, 500",
        "2ms-8ms, 5, 7.94",
        "Exponential 5ms, 3.47, 23.03",
        "p50 2ms p99 40ms, 2, 40"
    })
    void drawsHaveTheStatedPercentilesAndMean(String text, double p50, double p99) {
        ProcessingTime time = ProcessingTime.parse(text);
        SplittableRandom random = new SplittableRandom(1);
        double[] millis = IntStream.range(0, 100_000)
                .mapToDouble(i -> time.drawNanos(random) / 1e6)
                .toArray();
        assertThat(StatUtils.percentile(millis, 50)).isCloseTo(p50, withinPercentage(2));
        assertThat(StatUtils.percentile(millis, 99)).isCloseTo(p99, withinPercentage(5));
        assertThat(StatUtils.mean(millis)).isCloseTo(time.meanNanos() / 1e6, withinPercentage(2));
    }

    @Property(seed = "1", tries = 300)
    void anyTextIsATimeOrIsRefusedWithTheFix(
            @ForAll @Chars({'0', '1', '9', '.', '-', ' ', 'm', 's'}) @StringLength(max = 8) String text) {
        try {
            assertThat(ProcessingTime.parse(text).meanNanos()).isBetween(0.0, 60e9);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("; write ");
        }
    }
}
