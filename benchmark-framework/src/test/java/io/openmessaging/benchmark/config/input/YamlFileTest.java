package io.openmessaging.benchmark.config.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.config.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class YamlFileTest {
    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-8,false", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "windows-1252,false"})
    void anyEncodingAndLineEndGivesTheSameValues(String charset, boolean mark, @TempDir Path folder)
            throws IOException {
        String text = (mark ? "\uFEFF" : "") + "name: Größe\r\nblock: |\r\n  a=1\r\n  b=2\r\n";
        Path file = Files.write(folder.resolve("w.yaml"), text.getBytes(Charset.forName(charset)));

        assertThat(YamlFile.read(file, "w.yaml").plain()).isEqualTo(Map.of("name", "Größe", "block", "a=1\nb=2\n"));
    }

    @Test
    void nonBreakingSpacesFromAWebPageCountAsSpacesOutsideValues(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("w.yaml"), "a:~x~y\nb:~|\n~~c=1\nd:\n-~e:~f".replace('~', '\u00A0'));

        assertThat(YamlFile.read(file, "w.yaml").plain())
                .isEqualTo(Map.of("a", "x\u00A0y", "b", "c=1\n", "d", List.of(Map.of("e", "f"))));
    }

    @Test
    void textStaysAsWrittenAndMergedKeysGiveWay() {
        String text = "---\na: &base {v: 1.10, w: no, x: 007, y: 5}\nb: {<<: *base, y: 2.5}\n---\n";

        assertThat(YamlFile.parse(text, "w.yaml").plain().get("b"))
                .isEqualTo(Map.of("v", "1.10", "w", "no", "x", "007", "y", 2.5));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("a: |\n  x=1\n\tpassword=hunter2\n", ":3: ", "tab"),
                Arguments.of("a: 1\nb: 2\na: hunter2\n", ":3: ", "duplicate of the key on line 1"),
                Arguments.of("a: 1\n<<<<<<< HEAD\n", ":2: ", "conflict"),
                Arguments.of("<<<<<<<< HEAD:a.yaml\na: 1\n", ":1: ", "conflict"),
                Arguments.of("a: |\n  password={{ hunter2 }}\n", ":2: ", "template"),
                Arguments.of("a: 1\npassword: *hunter2\n", ":2: ", "quotes"),
                Arguments.of("a: 1\npassword: !hunter2\n", ":2: ", "quotes"),
                Arguments.of("a: 1\npassword: \"hunter2\nb: 2\n", ":2: ", "never closed"),
                Arguments.of("a: 1\npassword:hunter2\nb: 2\n", ":2: ", "space after the colon"),
                Arguments.of("a: 1\n---\nb: 2\n", ":3: ", "second YAML document"),
                Arguments.of("a: 1\nb: \u0001\n", ":2: ", "control character"),
                Arguments.of("a: &a [*a]\n", ":1: ", "limit"),
                Arguments.of("a: " + "[".repeat(500) + "]".repeat(500), ": ", "limit"),
                Arguments.of("```yaml\na: 1\n```\n", ":1: ", "Markdown fence"),
                Arguments.of("a: 1\nb: \"C:\\hunter2\"\n", ":2: ", "backslash"),
                Arguments.of("a: 1\nb: [1, hunter2\nc: 2\n", ":2: ", "not closed properly"),
                Arguments.of("a: 1\nb: x: hunter2\n", ":2: ", "colon is out of place"),
                Arguments.of("a: 1\nb: @hunter2\n", ":2: ", "reserves"),
                Arguments.of("# nothing\n", ": ", "empty"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultNamesItsLineAndCauseButNoValue(String text, String place, String cause) {
        assertThatThrownBy(() -> YamlFile.parse(text, "w.yaml"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("w.yaml" + place)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aliasesThatMultiplyAreRefused() {
        StringBuilder text = new StringBuilder("a0: &a0 [x, x, x, x]\n");
        for (int i = 1; i < 12; i++) {
            text.append("a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(4) + "]\n");
        }

        assertThatThrownBy(() -> YamlFile.parse(text.toString(), "w.yaml")).hasMessageContaining("100000 values");
    }

    @Test
    void aFileOverTheSizeLimitIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("w.yaml"), "#".repeat(TextFile.MAX_BYTES + 1));

        assertThatThrownBy(() -> YamlFile.read(file, "w.yaml")).hasMessageContaining("1 MiB");
    }

    @Property(seed = "1", tries = 2000)
    void anyTextIsReadOrRefusedByName(
            @ForAll
                    @StringLength(max = 16)
                    @Chars({
                        'a', ':', ' ', '\n', '\t', '-', '[', '{', '}', '"', '\\', '&', '*', '!', '|', '>', '<', '?', '%'
                    })
                    String text) {
        try {
            assertThat(YamlFile.parse(text, "w.yaml").plain()).isNotNull();
        } catch (BadInputException e) {
            assertThat(e).hasMessageStartingWith("w.yaml:");
        }
    }
}
