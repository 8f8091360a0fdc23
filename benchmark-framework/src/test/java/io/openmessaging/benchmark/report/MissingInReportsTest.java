package io.openmessaging.benchmark.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.RunListener;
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

            assertThat(SummaryCsv.of(List.of(result), List.of(), List.of()))
                    .contains(",publish.missing,", ",publish.p99Ms.atLeast,")
                    .doesNotContain(",publish.p99Ms,");
        }
    }

    @Test
    void ombsConsumeRateStillCountsDuplicates() throws Exception {
        Tally window = new Tally();
        try (Lab lab = new Lab(folder)) {
            lab.system.duplicates = number -> true;
            lab.listener = new RunListener() {
                @Override
                public void interval(Interval interval, double progress) {
                    window.add(interval);
                }
            };
            lab.run("testDuration: 1s", "messageSize: 10486");
        }

        assertThat(OmbLines.periodic(window, 0)).contains("Cons rate  1000.0 msg/s / 10.0 MB/s");
    }
}
