package io.openmessaging.benchmark.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Check;
import java.util.HashMap;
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
        "generator.wakeDelay.p99Ms, 40, WARN, no back-pressure",
        "generator.wakeDelay.p99Ms, 6, PASS, its cores"
    })
    void namesWhatLimitedTheGenerator(String figure, double value, Check.Verdict verdict, String words) {
        Map<String, Double> summary = new HashMap<>(Map.of("generator.cpuPercent", 10.0, "publish.p99Ms", 50.0));
        summary.put(figure, value);

        Check check = GeneratorCheck.of(summary);

        assertThat(check.verdict()).isEqualTo(verdict);
        assertThat(check.detail()).contains(words);
    }

    @Test
    void aThrottledGeneratorIsALimitButAThrottledBrokerIsNot() {
        assertThat(GeneratorCheck.of(
                                Map.of("generator.cpuPercent", 12.0, "process.throttledPercent@local/generator", 99.0))
                        .detail())
                .contains("CPU quota ran out in 99%");
        assertThat(GeneratorCheck.of(Map.of(
                                "generator.cpuPercent", 12.0, "process.throttledPercent@embedded/broker-1", 99.0))
                        .verdict())
                .isEqualTo(Check.Verdict.PASS);
    }
}
