package io.openmessaging.benchmark.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingInReportsTest {
    @TempDir
    Path folder;

    @Test
    void theCsvHasAColumnForTheBoundAndNoneForTheValue() throws Exception {
        try (Lab lab = new Lab(folder)) {
            lab.system.rejects = number -> number % 10 == 0;
            RunResult result = lab.run("testDuration: 1s");

            assertThat(SummaryCsv.of(Findings.of(List.of(result))))
                    .contains(",publish.missing,", ",publish.p99Ms.atLeast,")
                    .doesNotContain(",publish.p99Ms,");
        }
    }
}
