package io.openmessaging.benchmark.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"0; 0", "0.12345; 0.123", "9.996; 10.0", "99.96; 100", "-1234567.8; -1,234,568", "1e-9; 0.000000"})
    void aNumberKeepsThreeDigitsAndHasNoExponent(double value, String text) {
        assertThat(Numbers.number(value)).isEqualTo(text);
    }

    @Test
    void aValueNearItsLimitNeverReadsAsTheLimit() {
        assertThat(Numbers.ratio(1.0004)).isEqualTo("1.0004");
        assertThat(Numbers.percent(0.98999)).isEqualTo("98.9%");
        assertThat(Numbers.percent(0.29)).isEqualTo("29%");
        assertThat(Numbers.wholePercent(89.99)).isEqualTo("89%");
    }

    @Test
    void anExactNumberCanBeReadBack() {
        assertThat(Numbers.exact(1.25e10)).isEqualTo("12500000000");
        assertThat(Numbers.exact(1e-7)).isEqualTo("0.0000001");
    }
}
