package io.openmessaging.benchmark.driver.kafka.wire.network;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OpenFilesTest {
    @Test
    void aLimitThatIsTooLowIsNamedWithOneThatWouldDo() {
        assertThat(OpenFiles.shortage(10_000, 1024).orElseThrow())
                .contains("10000 connections", "only 1024 files", "ulimit -n 10256");
        assertThat(OpenFiles.shortage(10_000, 10_256)).isEmpty();
    }
}
