package io.openmessaging.benchmark.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @Property(seed = "1")
    void everyLongReadsBack(@ForAll long value) {
        assertThat(Quantities.integer(" " + value + " ")).isEqualTo(value);
    }

    @Property(seed = "2")
    void aFormattedDurationReadsBack(@ForAll @IntRange(max = 100_000) int count, @ForAll @IntRange(max = 3) int unit) {
        Duration duration = Duration.ofMillis(
                count * List.of(1L, 1_000L, 60_000L, 3_600_000L).get(unit));

        assertThat(Quantities.duration(Quantities.format(duration))).isEqualTo(duration);
    }

    @Property(seed = "3")
    void binaryAndDecimalSizesDiffer(@ForAll @LongRange(max = 1_000_000) long count) {
        assertThat(Quantities.bytes(count + "MiB")).isEqualTo(count << 20);
        assertThat(Quantities.bytes(count + " mb")).isEqualTo(count * 1_000_000);
        assertThat(Quantities.bytes(count + ".5GiB")).isEqualTo((count << 30) + (1 << 29));
    }

    @Property(seed = "4", tries = 3000)
    void anyTextIsReadOrQuotedInTheRefusal(
            @ForAll @StringLength(max = 8) @Chars({'0', '9', '.', ',', '_', '-', '+', 'e', 'k', 's', 'B', ' '})
                    String text) {
        for (Function<String, ?> parser :
                List.<Function<String, ?>>of(Quantities::integer, Quantities::bytes, Quantities::duration)) {
            try {
                parser.apply(text);
            } catch (RuntimeException e) {
                assertThat(e)
                        .isExactlyInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("'" + text + "'");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "1,000", "9223372036854775808", "1e30", ""})
    void anIntegerIsNeverRoundedOrWrapped(String text) {
        assertThatThrownBy(() -> Quantities.integer(text)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aDurationNeedsItsUnit() {
        assertThatThrownBy(() -> Quantities.duration("20")).hasMessageContaining("with its unit");
    }
}
