package io.openmessaging.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ClosingTest {
    @Test
    void aClientThatNeverClosesIsGivenUpOn() {
        AutoCloseable stuck = new CountDownLatch(1)::await;

        assertThat(Closing.within(Duration.ofMillis(50), "consumers", List.of(stuck)))
                .contains("the consumers did not close within 50ms");
    }
}
