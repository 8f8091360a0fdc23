package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.spi.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/reference.md in step with the code. A failure prints the rows to paste. */
class ReferenceTest {
    private static List<String> rowsUnder(String heading) throws IOException {
        return Files.readAllLines(Path.of(System.getProperty("brokerlab.home"), "docs", "reference.md")).stream()
                .dropWhile(line -> !line.equals(heading))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .skip(2)
                .toList();
    }

    private static void assertTable(String heading, Stream<String> rows) throws IOException {
        List<String> expected = rows.toList();
        assertThat(expected).isNotEmpty();
        assertThat(rowsUnder(heading))
                .withFailMessage(
                        "The table under '%s' should have these rows:%n%s%n", heading, String.join("\n", expected))
                .isEqualTo(expected);
    }

    @Test
    void everyCommandIsListed() throws IOException {
        assertTable(
                "## Commands",
                CommandLine.commands().stream()
                        .map(command -> "| `bin/benchmark " + command.synopsis() + "` | " + command.summary() + " |"));
    }

    @Test
    void everyFlagIsListed() throws IOException {
        assertTable(
                "## Flags",
                CommandLine.commands().stream()
                        .flatMap(command -> new FlagParser(command, new CommandLine.GeneralFlags()).flags().stream())
                        .map(flag -> "| `" + FlagParser.form(flag) + "` | " + flag.description() + " |")
                        .distinct());
    }

    @Test
    void everyWorkloadKeyIsListed() throws IOException {
        assertTable("## Workload keys", rows(MessagingKeys.all()));
        assertTable("## Keys of an operations workload", rows(OperationsWorkload.KEYS));
    }

    private static Stream<String> rows(List<Key> keys) {
        return keys.stream()
                .map(key -> "| `" + key.name() + "` | " + type(key) + " | " + key.description()
                        + (key.fallback() == null ? "" : " Default: " + key.fallback() + ".") + " |");
    }

    private static String type(Key key) {
        return key.choices().isEmpty() ? key.type().name().toLowerCase(Locale.ROOT) : String.join(", ", key.choices());
    }

    @Test
    void everyExitStatusIsListed() throws IOException {
        assertThat(rowsUnder("## Exit status").stream().map(row -> Integer.valueOf(row.split(" ")[1])))
                .isEqualTo(
                        Arrays.stream(ExitStatus.values()).map(ExitStatus::code).toList());
    }
}
