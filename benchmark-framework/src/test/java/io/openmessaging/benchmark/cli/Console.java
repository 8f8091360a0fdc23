package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.report.SavedResults;
import io.openmessaging.benchmark.result.RunResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;

/** The command line in a folder of its own, with what it printed last. */
final class Console {
    private final Path folder;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    Console(Path folder) {
        this.folder = folder;
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    /** The line is split at spaces, and the further arguments are not. */
    int run(String line, String... more) {
        out.reset();
        err.reset();
        Shell shell = new Shell(
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                folder,
                false);
        return new CommandLine(shell)
                .run(Stream.concat(Stream.of(line.split(" ")), Stream.of(more)).toArray(String[]::new));
    }

    /** The runs that a dry run resolves. */
    JsonNode plan(String line, String... more) throws IOException {
        assertThat(run(line + " --dry-run", more)).as(this::err).isZero();
        return new ObjectMapper().readTree(out()).get("runs");
    }

    List<RunResult> results(String path) {
        return Assertions.assertDoesNotThrow(
                () -> SavedResults.load(List.of(folder.resolve(path)), Assertions::fail, Assertions::fail));
    }

    String out() {
        return out.toString(StandardCharsets.UTF_8);
    }

    String err() {
        return err.toString(StandardCharsets.UTF_8);
    }
}
