package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh lab. */
abstract class LabTest {
    static final long MILLI = 1_000_000;

    Lab lab;

    @BeforeEach
    void openLab(@TempDir Path folder) {
        lab = new Lab(folder);
    }

    @AfterEach
    void closeLab() {
        lab.close();
    }

    static void assertCheck(RunResult result, String name, Check.Verdict verdict, String... words) {
        Check check = Lab.check(result, name);
        assertThat(check.verdict()).as(check.detail()).isEqualTo(verdict);
        Arrays.stream(words).forEach(word -> assertThat(check.detail()).contains(word));
    }
}
