package io.openmessaging.benchmark.config.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadLinesTest {
    private static final List<String> LINES = List.of("{\"city\": \"Zürich\"}", "  {\"city\": \"東京\u2028\"}\t");

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true"})
    void aFileAsEditorsSaveItGivesTheSameMessages(String encoding, boolean marked) {
        for (String end : List.of("\n", "\r\n", "\r", "\n \n")) {
            for (String last : List.of("", end)) {
                String text = (marked ? "\uFEFF" : "") + String.join(end, LINES) + last;

                assertThat(PayloadLines.of(text.getBytes(Charset.forName(encoding)), "f"))
                        .map(line -> new String(line, UTF_8))
                        .isEqualTo(LINES);
            }
        }
    }

    @Property(tries = 100, seed = "1")
    void noByteWithinALineChanges(@ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int size) {
        byte[] line = new byte[size];
        new Random(seed).nextBytes(line);
        for (int i = 0; i < size; i++) {
            line[i] = i == 0 || line[i] == 0 || line[i] == '\n' || line[i] == '\r' ? (byte) 'x' : line[i];
        }

        assertThat(PayloadLines.of(line, "f")).containsExactly(line);
    }

    @ParameterizedTest
    @CsvSource({
        "'[|  {\"a\": 1}|]', several lines",
        "'{|\"a\": 1|}', several lines",
        "'| |', only blank",
        "'abc~def', not text"
    })
    void whatHoldsNoMessageALineIsRefused(String text, String words) {
        byte[] file = text.replace('|', '\n').replace('~', '\0').getBytes(UTF_8);

        assertThatThrownBy(() -> PayloadLines.of(file, "f")).hasMessageContaining(words);
    }
}
