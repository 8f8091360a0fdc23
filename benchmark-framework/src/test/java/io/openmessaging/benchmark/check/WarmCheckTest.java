package io.openmessaging.benchmark.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarmCheckTest {
    @ParameterizedTest
    @CsvSource({"29, 71, WARN", "13, 67, PASS", "29, 30, PASS", "40, 40, WARN"})
    void compilersThatWaitForACpuAreColdAtLess(double atWork, double withWaits, Check.Verdict verdict) {
        RunResult run = Runs.of("a")
                .figure("process.compilerPercent@local/generator", atWork)
                .figure("generator.compilerPercent", withWaits)
                .run(1);

        assertThat(WarmCheck.of(run)).map(Check::verdict).contains(verdict);
    }
}
