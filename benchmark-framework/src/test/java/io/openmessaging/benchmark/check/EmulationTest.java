package io.openmessaging.benchmark.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.study.Runs;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class EmulationTest {
    @Test
    void anEmulatedRunWarnsAndSupportsNoComparison() {
        List<RunResult> runs = Runs.both(
                Runs.of("a").cpu("QEMU TCG CPU").repeats("publish.rate", 100, 101, 102),
                Runs.of("b").cpu("QEMU TCG CPU").repeats("publish.rate", 200, 201, 202));

        assertThat(Checks.of(runs.get(0))).anyMatch(check -> check.detail().contains("function, and never speed"));
        assertThat(Comparisons.of(Sides.of(runs, List.of()), Optional.of("publish.rate")))
                .singleElement()
                .satisfies(comparison -> assertThat(comparison.reason()).contains("emulated CPU"));
    }

    @Test
    void aVirtualMachineOnARealCpuIsNotEmulated() {
        assertThat(Checks.of(Runs.of("a").cpu("QEMU Virtual CPU version 2.5+").run(1)))
                .noneMatch(check -> check.name().equals("emulation"));
    }
}
