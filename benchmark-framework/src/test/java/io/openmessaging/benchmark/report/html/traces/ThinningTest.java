package io.openmessaging.benchmark.report.html.traces;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ThinningTest {
    @Test
    void thinningKeepsGapsAndAveragesWhatIsThere() {
        assertThat(Thinning.thin(Arrays.asList(1.0, 4.0, null, null, 5.0, null, 7.0), 2, false))
                .containsExactly(2.5, null, 5L, 7L);
    }

    @Property(tries = 200, seed = "1")
    void thinningNeverLosesThePeakOfAPercentile(
            @ForAll @Size(min = 1) List<@IntRange(min = 0, max = 100_000) Integer> values,
            @ForAll @IntRange(min = 1, max = 40) int factor) {
        List<Number> thinned =
                Thinning.thin(values.stream().map(Integer::doubleValue).toList(), factor, true);
        assertThat(thinned.stream().mapToInt(Number::intValue).max()).hasValue(Collections.max(values));
    }
}
