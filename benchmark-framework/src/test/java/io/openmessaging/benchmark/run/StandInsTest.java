package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing passes for what it is not: a duplicate or an aborted send for throughput, a timestamp for a stamp. */
class StandInsTest extends LabTest {
    @BeforeEach
    void leaveTheHostAlone() {
        lab.probes = false;
    }

    @Test
    void aDrainThatDeliversEverythingTwiceIsHalfAsFast() throws Exception {
        lab.system.duplicates = number -> true;
        lab.system.readRate = 2000;
        RunResult result = lab.run("producersPerTopic: 0", "prefill: 250000", "testDuration: 0s");

        assertThat(result.summary().get("drain.MiBps")).isCloseTo(1000 * 100 / Figures.MIB, withinPercentage(0.1));
        assertThat(result.summary().get("consume.rate")).isCloseTo(1000, withinPercentage(0.1));
        assertThat(result.totals().received()).isEqualTo(5000);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 2", "4, 2"})
    void copiesAreInNoRateWhicheverConsumerGetsThem(int workers, int consumers) throws Exception {
        lab.workers = workers;
        lab.system.duplicates = number -> true;
        RunResult result =
                lab.run("testDuration: 3s", "consumerPerSubscription: " + consumers, "subscriptionsPerTopic: 2");

        Map<String, Double> summary = result.summary();
        assertThat(summary.get("consume.rate")).isCloseTo(1000, withinPercentage(0.2));
        assertThat(summary.get("consume.rate@group-1")).isCloseTo(500, withinPercentage(0.2));
        assertThat(summary.get("total.MiBps")).isCloseTo(1500 * 100 / Figures.MIB, withinPercentage(0.2));
        assertThat(summary).containsEntry("endToEnd.count", 3000.0).containsEntry("endToEnd.count@group-1", 1500.0);
        assertThat(Arrays.stream(result.timeline().between("consume.rate", 0, 3)))
                .hasSize(3)
                .allMatch(rate -> Math.abs(rate - 1000) <= 4);
    }

    @Test
    void aCopyInALaterIntervalIsNoThroughputEither() throws Exception {
        lab.system.duplicates = number -> number <= 500;
        lab.system.copyDelayNanos = 1500 * MILLI;
        RunResult result = lab.run("testDuration: 3s");

        assertThat(result.totals().duplicated()).isEqualTo(500);
        assertThat(result.summary().get("consume.rate")).isCloseTo(500, withinPercentage(0.2));
    }

    @Test
    void copiesOfFastMessagesDoNotPushSlowOnesOutOfAPercentile() throws Exception {
        lab.system.latencyNanos = number -> number % 70 == 0 ? 100 * MILLI : MILLI;
        lab.system.duplicates = number -> number % 70 != 0;

        assertThat(lab.run("testDuration: 3s").summary().get("endToEnd.p99Ms")).isCloseTo(100, withinPercentage(1));
    }

    @Test
    void theHighestRateIsOfAcknowledgedMessages() throws Exception {
        lab.system.capacity = second -> 200;
        lab.system.aborts = number -> number % 4 == 0;
        RunResult result = lab.run("producerRate: 0", "testDuration: 4s");

        assertThat(result.summary().get("maxRate"))
                .isCloseTo(0.75 * Lab.phase(result, "measure").targetRate(), withinPercentage(1));
    }

    @Test
    void withoutStampsTheOnlyEndToEndLatencyIsByTimestamp() throws Exception {
        RunResult result = lab.run("messageSize: 16", "testDuration: 1s", "subscriptionsPerTopic: 2");

        assertThat(result.summary()).containsKeys("endToEndByTimestamp.p99Ms", "endToEndByTimestamp.p99Ms@group-1");
        assertThat(result.summary().keySet()).noneMatch(name -> name.startsWith("endToEnd."));
        assertThat(result.timeline().series().keySet()).noneMatch(name -> name.startsWith("endToEnd."));
    }
}
