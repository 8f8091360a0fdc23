package io.openmessaging.benchmark.driver.kafka.wire;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class WireConsumerTest {
    /** That coordinator tells no worker how many consumers the others have, so partitions would be read twice. */
    @Test
    void underOmbsCoordinatorItIsRefusedBeforeItConnects() {
        ConsumerCallback withoutSeat = new ConsumerCallback() {
            @Override
            public void messageReceived(byte[] payload, long publishTimestamp) {}

            @Override
            public void messageReceived(ByteBuffer payload, long publishTimestamp) {}
        };

        assertThatThrownBy(() -> WireConsumer.seatOf(withoutSeat))
                .isInstanceOf(BenchmarkException.class)
                .hasMessageContainingAll("OMB's coordinator", "bin/benchmark");
    }
}
