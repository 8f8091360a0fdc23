package io.openmessaging.benchmark.probe.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelTest {
    @Property(tries = 100, seed = "5")
    void numbersSurviveAnyPadding(
            @ForAll @Size(max = 20) List<@LongRange(min = 0) Long> totals,
            @ForAll @IntRange(min = 1, max = 9) int gap) {
        String line = totals.stream()
                .map(total -> " ".repeat(gap) + total + (total % 2 == 0 ? "\t" : ""))
                .collect(Collectors.joining());
        assertThat(Arrays.stream(Kernel.numbers(Kernel.words(line), 0, totals.size()))
                        .boxed()
                        .toList())
                .isEqualTo(totals);
    }

    @Test
    void aFileLongerThanTheBufferIsReadWhole(@TempDir Path root) throws IOException {
        String text = "0123456789abcdef".repeat(4096);
        Files.writeString(root.resolve("long"), text);
        assertThat(new Kernel(root).read("long")).isEqualTo(text);
    }
}
