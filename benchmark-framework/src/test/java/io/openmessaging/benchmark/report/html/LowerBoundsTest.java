package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LowerBoundsTest {
    @Test
    void aLatencyWithNoSampleAtAllIsShownAsItsBoundAndItsMissingMessages(@TempDir Path folder) throws Exception {
        try (Lab lab = new Lab(folder)) {
            lab.system.consumerHangsAtSeconds = 0;
            RunResult result = lab.run("testDuration: 3s", "settleTimeout: 2s");

            assertThat(Files.readString(MadeUpStudies.write(folder.resolve("report.html"), List.of(result))))
                    .containsSubsequence("End-to-end latency (ms)", "Missing", "\u2265 1,9", "1,500", "A lower bound");
        }
    }
}
