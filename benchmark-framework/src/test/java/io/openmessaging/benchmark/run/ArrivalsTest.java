package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrivalsTest {
    @TempDir
    Path folder;

    private Lab lab;

    @BeforeEach
    void open() {
        lab = new Lab(folder);
        lab.probes = false;
        lab.system.namesPartitions = true;
        lab.system.latencyNanos = number -> 1_000_000;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    private static final String BURSTS = "bursts: {every: 10s, for: 2s, times: 6}";

    private static void assertNoAlarm(RunResult result) {
        assertThat(result.checks())
                .filteredOn(check ->
                        Set.of("rate", "steady", "warm", "delivery", "capacity").contains(check.name()))
                .allSatisfy(
                        check -> assertThat(check.verdict()).as(check.detail()).isEqualTo(Check.Verdict.PASS));
    }

    @Test
    void aThinPoissonStreamIsJudgedByWhatWasDueOnAnyNumberOfWorkers() throws InterruptedException {
        lab.workers = 4;
        RunResult result =
                lab.run("producerRate: 5", "producersPerTopic: 3", "arrivals: poisson", "warmupDuration: auto");

        assertNoAlarm(result);
        assertThat(Lab.phase(result, "measure").startSeconds()).isLessThan(8);
        assertThat(result.summary().get("publish.aboveMean"))
                .isNotZero()
                .isCloseTo(result.summary().get("publish.sent") - 50, within(2.0));
        assertThat(result.summary().get("publish.maxMs")).isCloseTo(1, within(0.01));
    }

    @Test
    void aQueueThatABurstBuildsAndThatGoesAgainIsInTheLatencyAndNoAlarm() throws InterruptedException {
        lab.system.capacity = second -> 120;
        RunResult result = lab.run("producerRate: 100", BURSTS, "warmupDuration: 2s");

        assertNoAlarm(result);
        assertThat(result.totals().sent()).isEqualTo(1200);
        // The burst's 600 messages take 5 s to serve, and the last was due after 2 s.
        assertThat(result.summary().get("publish.maxMs")).isCloseTo(3000, withinPercentage(1));
    }

    @Test
    void whatABurstLeavesUnsentIsCounted() throws InterruptedException {
        lab.system.capacity = second -> 50;
        lab.system.blocksSender = true;
        RunResult result = lab.run("producerRate: 100", BURSTS);

        assertThat(result.totals().sent() + result.totals().unsent()).isEqualTo(1000);
        assertThat(result.totals().unsent()).isBetween(480L, 500L);
        assertThat(Lab.check(result, "rate").findings()).contains(Check.Finding.SATURATED);
    }

    @Test
    void aSearchFindsTheHighestMeanWhoseBurstsClear() throws InterruptedException {
        lab.system.capacity = second -> 30;
        RunResult result = lab.run("producerRate: 0", "searchStartRate: 10", BURSTS);

        assertNoAlarm(result);
        assertThat(result.summary().get("maxRate")).isBetween(26.0, 30.3);
    }
}
