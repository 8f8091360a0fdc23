package io.openmessaging.benchmark.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class ClocksCheckTest {
    private static WorkerResult worker(boolean produces, double wallOffsetMs, double uncertaintyMs, boolean after) {
        return new WorkerResult(
                "load",
                produces,
                !produces,
                Map.of(),
                new WorkerResult.Offset(wallOffsetMs, uncertaintyMs, null, 0, after));
    }

    private static Check check(boolean stamped, WorkerResult... workers) {
        Map<String, WorkerResult> named = new LinkedHashMap<>();
        Arrays.stream(workers).forEach(worker -> named.put("w" + named.size(), worker));
        return ClocksCheck.of(named, Optional.of(4.0), stamped);
    }

    @Test
    void aLargeOffsetPassesWhenItIsKnownWell() {
        assertThat(check(true, worker(true, 0, 0.1, true), worker(false, -50, 0.2, true)))
                .isEqualTo(Check.pass(
                        "clocks",
                        "w1 is 50.0 ms behind the coordinator; end-to-end latency is corrected to within 0.300 ms,"
                                + " beside a median of 4.00 ms"));
    }

    @Test
    void anUncertaintyNearTheLatencyWarns() {
        assertThat(check(true, worker(true, 0, 1, true), worker(false, 0, 1, true))
                        .verdict())
                .isEqualTo(Check.Verdict.WARN);
    }

    @Test
    void producersThatDisagreeMatterOnlyWithoutStamps() {
        WorkerResult[] workers = {worker(true, 0, 0.1, true), worker(true, 50, 0.1, true), worker(false, 0, 0.1, true)};

        assertThat(check(true, workers).verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(check(false, workers).detail()).contains("within 25.2 ms", "synchronise");
    }

    @Test
    void withoutASecondComparisonDriftIsUnknown() {
        assertThat(check(true, worker(true, 0, 0.1, true), worker(false, 0, 0.1, false))
                        .verdict())
                .isEqualTo(Check.Verdict.UNKNOWN);
    }
}
