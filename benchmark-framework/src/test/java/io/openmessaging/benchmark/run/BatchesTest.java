package io.openmessaging.benchmark.run;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchesTest extends LabTest {
    @Test
    void everyMessageKeepsItsDueTimeAndTheLingerIsInItsLatency() throws Exception {
        lab.system.batching = new BatchProducer.Batching(1000, Duration.ofMillis(9));
        lab.system.latencyNanos = number -> MILLI;
        RunResult result = lab.run("producerRate: 1000", "testDuration: 2s");

        assertThat(lab.system.batchSizes).hasSize(200).containsOnly(10);
        for (String latency : List.of("publish", "service", "endToEnd")) {
            assertThat(result.summary().get(latency + ".minMs")).isCloseTo(1, within(0.01));
            assertThat(result.summary().get(latency + ".avgMs")).isCloseTo(5.5, within(0.01));
            assertThat(result.summary().get(latency + ".maxMs")).isCloseTo(10, within(0.01));
        }
        assertThat(result.summary().get("lateness.maxMs")).isZero();
        assertCheck(result, "delivery", PASS, "all 2,000");
    }

    @Test
    void aStallThatBlocksTheSenderShowsAsLateness() throws Exception {
        lab.system.batching = new BatchProducer.Batching(50, Duration.ofMillis(5));
        lab.system.blocksSender = true;
        lab.system.stallFromSeconds = 4;
        lab.system.stallUntilSeconds = 6;
        RunResult result = lab.run();

        assertThat(result.summary().get("publish.p99Ms")).isCloseTo(1900, within(15.0));
        assertThat(result.summary().get("lateness.p99Ms")).isCloseTo(1900, within(15.0));
        assertThat(result.totals().acknowledged()).isEqualTo(5000);
    }

    @Test
    void lostAndFailedMessagesAreCountedExactlyOverProducersAndWorkers() throws Exception {
        lab.workers = 2;
        lab.system.batching = new BatchProducer.Batching(2, Duration.ofSeconds(1));
        lab.system.loses = number -> number % 100 == 0;
        lab.system.rejects = number -> number % 100 == 50;
        RunResult result = lab.run("producersPerTopic: 3", "keyDistributor: KEY_ROUND_ROBIN");

        assertThat(result.totals().acknowledged()).isEqualTo(4950);
        assertThat(result.totals().failed()).isEqualTo(50);
        assertThat(result.totals().lost()).isEqualTo(50);
        assertThat(lab.system.keys).hasSizeGreaterThan(1000);
        assertCheck(result, "delivery", FAIL);
    }

    @Test
    void flatOutTheWindowBoundsABatchAndOneThatIsNotFullLingers() throws Exception {
        lab.system.batching = new BatchProducer.Batching(100, Duration.ofMillis(4));
        lab.system.latencyNanos = number -> MILLI;
        RunResult result = lab.run("producerRate: max", "maxInFlight: 1", "testDuration: 1s");

        assertThat(lab.system.batchSizes).hasSize(200).containsOnly(1);
        assertThat(result.summary().get("publish.p50Ms")).isCloseTo(5, within(0.01));
    }
}
