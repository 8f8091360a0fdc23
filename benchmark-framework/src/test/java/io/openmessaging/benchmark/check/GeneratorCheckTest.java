package io.openmessaging.benchmark.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorCheckTest {
    @ParameterizedTest
    @CsvSource({
        "generator.cpuPercent, 50, PASS, 50%",
        "generator.cpuPercent, 97, WARN, 97% of its cores",
        "generator.senderCpuPercent, 99, WARN, a sender thread",
        "generator.gcPercent, 12, WARN, HEAP_OPTS",
        "generator.wakeDelay.p99Ms, 40, WARN, 40.0 ms of the 50.0 ms in publish.p99Ms",
        "generator.pause.p99Ms, 40, WARN, 40.0 ms of the 50.0 ms in publish.p99Ms",
        "generator.pause.p95Ms, 60, WARN, over 5% of the time",
        "lateness.p99Ms, 49, PASS, its cores",
        "generator.wakeDelay.p99Ms, 6, PASS, its cores"
    })
    void namesWhatLimitedTheGenerator(String figure, double value, Check.Verdict verdict, String words) {
        Map<String, Double> summary =
                new HashMap<>(Map.of("generator.cpuPercent", 10.0, "publish.p99Ms", 50.0, "publish.count", 1e5));
        summary.put(figure, value);

        Check check = judge(summary);

        assertThat(check.verdict()).isEqualTo(verdict);
        assertThat(check.detail()).contains(words);
    }

    @ParameterizedTest
    @CsvSource({
        "p50Ms, 1.5, 1, PASS",
        "p99Ms, 3, 2.5, PASS",
        "p99Ms, 10, 9, PASS",
        "p99Ms, 4, 30, PASS",
        "p999Ms, 45, 40, PASS",
        "p99Ms, 700, 40, PASS",
        "p50Ms, 12, 8, WARN",
        "p999Ms, 260, 240, WARN"
    })
    void aDelayMattersWhenItIsBeyondTheOrdinaryAndAGoodPartOfTheFigure(
            String statistic, double reported, double own, Check.Verdict verdict) {
        Map<String, Double> summary = Map.of(
                "generator.cpuPercent",
                40.0,
                "endToEnd.count",
                1e5,
                "endToEnd." + statistic,
                reported,
                "generator.pause." + statistic,
                own);

        assertThat(judge(summary).verdict()).isEqualTo(verdict);
    }

    @Test
    void aPauseIsNamedWhereALatencyHasOnlyALowerBound() {
        Map<String, Double> summary = Map.of(
                "generator.cpuPercent",
                9.0,
                "publish.count",
                1e5,
                "publish.p99Ms.atLeast",
                310.0,
                "generator.pause.p99Ms",
                300.0);

        assertThat(judge(summary).detail()).contains("300 ms of the 310 ms");
    }

    @Test
    void aThrottledGeneratorIsALimitButAThrottledBrokerIsNot() {
        assertThat(judge(Map.of("generator.cpuPercent", 12.0, "process.throttledPercent@local/generator", 99.0))
                        .detail())
                .contains("CPU quota ran out in 99%");
        assertThat(judge(Map.of("generator.cpuPercent", 12.0, "process.throttledPercent@embedded/broker-1", 99.0))
                        .verdict())
                .isEqualTo(Check.Verdict.PASS);
    }

    private static Check judge(Map<String, Double> summary) {
        return GeneratorCheck.of(
                summary,
                new Declarations(
                        List.of(Metric.latency("fetch", "fetch latency").with(Metric.Trait.HEADLINE))));
    }
}
