package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.planted.FaultyDriver;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
    private static final long SECOND = 1_000_000_000;

    private Lab lab;

    @BeforeEach
    void open(@TempDir Path folder) {
        lab = new Lab(folder);
    }

    @AfterEach
    void close() {
        lab.close();
    }

    @Test
    void manyErrorsInAFaultAndItsRecoveryFailNothingButWarnWithTheirShare() throws Exception {
        lab.system.rejects = number -> between(number, 5.2, 9.8);
        RunResult result = runWithFaultFrom5To8();

        assertThat(Lab.check(result, "errors").verdict()).isEqualTo(Check.Verdict.WARN);
        assertThat(Lab.check(result, "errors").detail())
                .startsWith("460 of 2,000 sends failed (23%)")
                .contains("during broker-kill");
        assertThat(Lab.check(result, "rate").verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(result.summary()).containsEntry("recovery.seconds", 5.0);
        assertThat(Lab.phase(result, "broker-kill").summary()).containsEntry("recovery.seconds", 5.0);
    }

    @Test
    void aFewErrorsInAFaultPass() throws Exception {
        lab.system.rejects = number -> between(number, 5.2, 5.25);

        assertThat(Lab.check(runWithFaultFrom5To8(), "errors").verdict()).isEqualTo(Check.Verdict.PASS);
    }

    @ParameterizedTest
    @ValueSource(doubles = {2.2, 17.2})
    void anErrorAwayFromTheFaultStillFails(double second) throws Exception {
        lab.system.rejects = number -> between(number, 5.2, 6.8) || between(number, second, second + 0.01);

        assertThat(Lab.check(runWithFaultFrom5To8(), "errors").verdict()).isEqualTo(Check.Verdict.FAIL);
    }

    @Test
    void aFewStuckMessagesDelayTheRecoveryThoughTheRateLooksWell() throws Exception {
        lab.system.latencyNanos = number -> between(number, 5.5, 5.51) ? 9 * SECOND : 0;

        assertThat(runWithFaultFrom5To8().summary()).containsEntry("recovery.seconds", 10.0);
    }

    @Test
    void aFaultThatNobodyNoticedTookNoTimeAndALaterStallIsNotItsDoing() throws Exception {
        lab.system.stallFromSeconds = 16.2;
        lab.system.stallUntilSeconds = 17.5;

        assertThat(runWithFaultFrom5To8().summary()).containsEntry("recovery.seconds", 0.0);
    }

    @Test
    void aSystemThatStaysSlowHasNoTimeToRecover() throws Exception {
        lab.system.capacity = second -> second < 5 ? 1_000 : 50;
        RunResult result = runWithFaultFrom5To8();

        assertThat(result.summary()).doesNotContainKey("recovery.seconds");
        assertThat(Lab.check(result, "steady").detail()).contains("not back to normal after broker-kill");
        assertThat(Lab.check(result, "rate").verdict()).isEqualTo(Check.Verdict.WARN);
    }

    @Test
    void aFaultDoesNotHideASaturatedSystem() throws Exception {
        lab.system.capacity = second -> 80;

        assertThat(Lab.check(runWithFaultFrom5To8(), "rate").verdict()).isEqualTo(Check.Verdict.WARN);
    }

    @Test
    void burstsShowInThePeakAndTheVariation() throws Exception {
        // 0 and 200 messages by turns: a mean of 100, and a standard deviation of 105 over ten seconds.
        lab.system.latencyNanos = number -> (number - 1) / 100 % 2 == 0 ? SECOND : 0;
        RunResult result = lab.run("producerRate: 100");

        assertThat(result.summary().get("total.peakMiBps"))
                .isCloseTo(2 * result.summary().get("total.MiBps"), withinPercentage(2));
        assertThat(result.summary().get("total.variationPercent")).isCloseTo(105, within(3.0));
    }

    private static boolean between(long number, double fromSeconds, double toSeconds) {
        return number > Math.round(fromSeconds * 100) && number <= Math.round(toSeconds * 100);
    }

    private RunResult runWithFaultFrom5To8() throws InterruptedException {
        lab.driver = FaultyDriver.class;
        return lab.run("producerRate: 100", "testDuration: 20s", "faults: [{type: broker-kill, at: 5s, for: 3s}]");
    }
}
