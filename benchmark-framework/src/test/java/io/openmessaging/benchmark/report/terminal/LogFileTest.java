package io.openmessaging.benchmark.report.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
    @TempDir
    Path folder;

    @Test
    void theLogFileRollsAtItsLimit() throws IOException {
        LogFile log = new LogFile(10);
        log.open(folder.resolve("log"));
        for (String line : List.of("first\n", "second\n", "third\n")) {
            log.write(line);
        }
        log.close();
        assertThat(folder.resolve("log")).hasContent("third");
        assertThat(folder.resolve("log.1")).hasContent("second");
    }
}
