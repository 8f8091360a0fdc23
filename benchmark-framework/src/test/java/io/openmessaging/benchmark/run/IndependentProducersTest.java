package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs with single sends and with batches, and with more producers than sender threads. */
class IndependentProducersTest extends LabTest {
    private static final int PRODUCERS = 4 * Runtime.getRuntime().availableProcessors();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void flatOutTheyReachWhatLittlesLawSays(boolean batches) throws Exception {
        takeBatches(batches);
        lab.system.latencyNanos = number -> new SplittableRandom(number).nextInt(100) == 0 ? 100 * MILLI : MILLI;
        RunResult result = lab.run(
                "producerRate: max",
                "maxInFlight: 1",
                "producersPerTopic: 64",
                "subscriptionsPerTopic: 0",
                "testDuration: 2s");

        assertThat(result.summary().get("publish.rate"))
                .isCloseTo(64 / (0.99 * 0.001 + 0.01 * 0.1), withinPercentage(6));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void atAFixedRateAFullWindowDelaysOnlyItsOwnProducer(boolean batches) throws Exception {
        takeBatches(batches);
        lab.system.latencyNanos = number -> number == PRODUCERS ? 550 * MILLI : MILLI;
        RunResult result = lab.run(
                "producerRate: " + 10 * PRODUCERS,
                "maxInFlight: 1",
                "producersPerTopic: " + PRODUCERS,
                "testDuration: 2s");

        // The slow one's next five messages are due 100 ms apart, and go 1 ms apart once it has its answer.
        double lateMs = 450 + 351 + 252 + 153 + 54;
        assertThat(result.summary().get("lateness.avgMs") * 20 * PRODUCERS).isCloseTo(lateMs, withinPercentage(1));
        assertThat(result.totals().acknowledged()).isEqualTo(20L * PRODUCERS);
        assertCheck(result, "delivery", PASS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCountIsSentExactlyThoughOneProducerFallsBehind(boolean batches) throws Exception {
        takeBatches(batches);
        lab.system.latencyNanos = number -> number == 2 ? 550 * MILLI : MILLI;
        RunResult result = lab.run(
                "producerRate: max",
                "maxInFlight: 2",
                "producersPerTopic: " + PRODUCERS,
                "messageCount: 1001",
                "warmupDuration: 0s");

        assertThat(result.totals().acknowledged()).isEqualTo(1001);
        assertCheck(result, "delivery", PASS);
    }

    private void takeBatches(boolean batches) {
        lab.system.batching = batches ? new BatchProducer.Batching(10, Duration.ZERO) : null;
    }
}
