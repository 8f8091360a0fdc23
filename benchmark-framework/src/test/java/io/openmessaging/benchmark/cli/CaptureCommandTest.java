package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptureCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            capture mine.yaml                      | name the one file to write with -o
            capture -o taken.yaml                  | taken.yaml exists, and capture overwrites nothing
            capture -o none/new.yaml               | is no folder that can be written to
            capture -o new.yaml --duration 10      | --duration: '10' is not a duration
            capture -o new.yaml --duration 0       | write from 1s to 7d
            capture -o new.yaml --topics *         | --topics: '*' is no regular expression
            capture -o new.yaml                    | no cluster is named
            """)
    void badInputIsRefusedBeforeAnythingIsWatchedOrWritten(String line, String error) throws IOException {
        Console console = new Console(folder);
        console.write("taken.yaml", "mine");

        assertThat(console.run(line)).isEqualTo(2);

        assertThat(console.err()).contains(error);
        assertThat(folder.toFile().list()).containsExactly("taken.yaml");
        assertThat(folder.resolve("taken.yaml")).hasContent("mine");
    }
}
