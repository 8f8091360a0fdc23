package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Settings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VarietyTest {
    @ParameterizedTest
    @CsvSource({"4KB, 4000", "4kb, 4000", "4KiB, 4096", "1MB, 1000000"})
    void aUnitMeansTheSameInADistributionAsInMessageSize(String size, int bytes) {
        MessagingWorkload workload = MessagingWorkload.of(
                Settings.parse("{messageSize: %s, messageSizeDistribution: {%s: 1}}".formatted(size, size)));

        assertThat(workload.variety().meanSize())
                .isEqualTo(workload.messageSize())
                .isEqualTo(bytes);
    }
}
