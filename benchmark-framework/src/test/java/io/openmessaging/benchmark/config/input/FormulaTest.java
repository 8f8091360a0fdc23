package io.openmessaging.benchmark.config.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
    private static String evaluate(String formula) {
        Map<String, String> values = Map.of("link", "4Gbit/s", "n", "3", "jdk", "/opt/jdk-21", "size", "1KiB");
        return Formula.evaluate(formula, name -> values.getOrDefault(name, "?"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdk                   | /opt/jdk-21
            1 + n * 2 - 1         | 6
            (1 + n) * 2           | 8
            12 / n / 2            | 2
            1 / n * n             | 1
            link * n / 3 * 80%    | 400000000B/s
            100MiB/s / size       | 102400/s
            2MB/size              | 1953.1250
            50MiB/s * 2m          | 6291456000B
            1GiB / 128MiB/s       | 8s
            ceil(n * 1.5)         | 5
            ceil(2 / n * n)       | 2
            min(size, 100B)       | 100B
            max(500k, floor(n/2)) | 500000
            """)
    void unitsAreCarriedThrough(String formula, String value) {
        assertThat(evaluate(formula)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n / 0       | divides by zero
            link + n    | different units
            size * size | no number, size
            4Gb/s       | Gb is not a unit
            jdk * 2     | not an amount
            (n + 1      | expected )
            1,000       | before ',000'
            sqrt(n)     | not one of
            """)
    void nonsenseIsRefusedWithItsCause(String formula, String cause) {
        assertThatThrownBy(() -> evaluate(formula)).hasMessageContaining(cause);
    }

    @Property(tries = 200, seed = "1")
    void wholeNumbersFollowJavasPrecedence(
            @ForAll @IntRange(max = 9999) int a,
            @ForAll @IntRange(max = 9999) int b,
            @ForAll @IntRange(max = 99) int c) {
        assertThat(evaluate(a + "-" + b + " * " + c + " + " + a)).isEqualTo(Integer.toString(a - b * c + a));
    }
}
