package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShapesTest extends LabTest {
    @Test
    void aProduceOnlyRunWaitsForNoConsumer() throws Exception {
        RunResult result = lab.run("subscriptionsPerTopic: 0", "testDuration: 2s");

        assertThat(result.summary())
                .containsEntry("publish.rate", 500.0)
                .doesNotContainKeys("consume.rate", "endToEnd.p50Ms", "backlog");
        assertCheck(result, "delivery", UNKNOWN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0s", "1s"})
    void aCountIsSentExactlyAndItsRateEndsWithItsLastMessage(String warmup) throws Exception {
        lab.system.capacity = second -> 1000;
        lab.system.blocksSender = true;
        RunResult result = lab.run(
                "producerRate: max",
                "messageCount: 1201",
                "producersPerTopic: 3",
                "testDuration: 0s",
                "warmupDuration: " + warmup);

        assertThat(result.summary().get("publish.count")).isEqualTo(1201);
        assertThat(result.summary().get("publish.rate")).isCloseTo(1000, withinPercentage(1));
    }

    @Test
    void aConsumeOnlyRunTimesTheReadAlone() throws Exception {
        lab.workers = 2;
        lab.system.capacity = second -> 5000;
        lab.system.readRate = 2000;
        RunResult result = lab.run("producersPerTopic: 0", "prefill: 250000", "testDuration: 0s");

        assertThat(result.phases()).extracting(Phase::name).containsExactly("prefill", "drain");
        assertThat(result.summary().get("consume.rate")).isCloseTo(2000, withinPercentage(0.1));
        assertThat(result.workers().get("worker-1").summary().get("drain.MiBps"))
                .isEqualTo(result.summary().get("drain.MiBps"));
        assertThat(result.summary().get("drain.seconds")).isCloseTo(1.25, withinPercentage(0.1));
        assertThat(result.summary()).doesNotContainKeys("publish.rate", "endToEnd.p99Ms");
        assertCheck(result, "delivery", PASS, "2,500");
    }

    @Test
    void buildDrainAndHoldHaveTheirOwnFigures() throws Exception {
        lab.system.readRate = 2000;
        RunResult result = lab.run("consumerBacklogSize: 200000", "warmupDuration: 1s", "testDuration: 3s");

        assertThat(result.phases()).extracting(Phase::name).containsExactly("warm-up", "build", "drain", "hold");
        assertThat(Lab.phase(result, "build").summary().get("backlog.max")).isGreaterThanOrEqualTo(2000);
        assertThat(Lab.phase(result, "drain").summary().get("endToEnd.maxMs")).isGreaterThan(4000);
        assertThat(Lab.phase(result, "hold").summary().get("endToEnd.maxMs")).isLessThan(1);
        assertThat(Lab.phase(result, "hold").seconds()).isEqualTo(3);
        assertThat(result.summary().get("drain.MiBps")).isCloseTo(2000 * 100 / Figures.MIB, withinPercentage(1));
        assertCheck(result, "rate", PASS);
        assertCheck(result, "delivery", PASS);
    }

    @Test
    void aBacklogThatRetentionThinnedStillEnds() throws Exception {
        lab.system.loses = number -> number <= 1500;
        RunResult result = lab.run("consumerBacklogSize: 200000", "testDuration: 1s");

        assertThat(result.status()).isEqualTo(Status.COMPLETED);
        assertCheck(result, "delivery", FAIL, "1,500", "retention");
    }

    @Test
    void aBacklogThatCannotDrainEndsTheRunWithTheReason() throws Exception {
        lab.system.readRate = 50;
        RunResult result = lab.run("producerRate: 100", "consumerBacklogSize: 50000", "stallTimeout: 5s");

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failure()).contains("no faster than the producers");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theSearchNamesAMaximumAndMeasuresAtIt(boolean blocks) throws Exception {
        lab.system.capacity = second -> 150;
        lab.system.blocksSender = blocks;
        lab.system.stallFromSeconds = 40;
        lab.system.stallUntilSeconds = 60;
        RunResult result = lab.run("producerRate: 0", "testDuration: 4s");

        assertThat(result.summary().get("maxRate")).isBetween(135.0, 150.0);
        assertThat(Lab.phase(result, "measure").targetRate())
                .isEqualTo(result.summary().get("maxRate"));
        assertThat(result.search()).extracting(SearchStep::held).contains(true, false);
        assertCheck(result, "rate", PASS);
    }

    @ParameterizedTest
    @CsvSource({"ZIPF, 200, 350", "NO_KEY, 0, 0", "KEY_ROUND_ROBIN, 500, 500", "RANDOM_NANO, 450, 499"})
    void keysFollowTheDistributor(String distributor, int least, int most) throws Exception {
        lab.run("keyDistributor: " + distributor, "testDuration: 1s");

        assertThat(lab.system.keys.size()).isBetween(least, most);
    }

    @Test
    void aPriceGivesWhatAMessageAndATebibyteCost() throws Exception {
        RunResult result = lab.run("pricePerHour: 0.18", "testDuration: 1s");

        assertThat(result.summary().get("millionMessagesPerCent")).isCloseTo(0.1, withinPercentage(0.001));
        assertThat(result.summary().get("costPerTiB")).isCloseTo(1099.51, withinPercentage(0.001));
    }
}
