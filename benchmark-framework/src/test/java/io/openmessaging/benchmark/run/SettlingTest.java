package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettlingTest extends LabTest {
    @Test
    void aRunWithNothingUnderWayEndsAfterABriefLook() throws Exception {
        lab.workers = 2;
        lab.system.latencyNanos = number -> 20 * MILLI;
        RunResult result = lab.run("testDuration: 2s");

        assertThat(settling()).containsExactly("{\"start\":2.0,\"seconds\":0.15");
        assertThat(result.summary()).containsEntry("endToEnd.count", 1000.0);
        assertThat(result.timeline().stepSeconds()).isEqualTo(1);
    }

    @Test
    void whatTakesLongerIsWaitedForInWholeIntervals() throws Exception {
        lab.system.latencyNanos = number -> 1500 * MILLI;
        RunResult result = lab.run("testDuration: 2s");

        assertThat(settling())
                .containsExactly(
                        "{\"start\":2.0,\"seconds\":0.15",
                        "{\"start\":2.15,\"seconds\":1.0",
                        "{\"start\":3.15,\"seconds\":1.0");
        assertThat(result.summary()).containsEntry("endToEnd.count", 1000.0);
    }

    private List<String> settling() throws IOException {
        return Files.readAllLines(lab.folder.resolve(RunFiles.SAMPLES)).stream()
                .filter(line -> line.contains("\"settling\""))
                .map(line -> line.substring(0, line.indexOf(",\"phase\"")))
                .toList();
    }
}
