package io.openmessaging.benchmark.driver.tiered.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.PartitionedCallback;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DeliveriesTest {
    private static final PartitionedCallback NOBODY = new PartitionedCallback() {
        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp, int partition, long offset) {}

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp) {}

        @Override
        public void messageReceived(byte[] payload, long publishTimestamp) {}
    };

    @Property(seed = "1", tries = 300)
    void countsEachOffsetOnceForEachSubscription(
            @ForAll List<@IntRange(max = 30) Integer> offsets, @ForAll @IntRange(max = 32) int limit) {
        Deliveries deliveries = new Deliveries();
        for (String subscription : List.of("a", "b")) {
            PartitionedCallback callback = (PartitionedCallback) deliveries.noting("topic", subscription, NOBODY);
            for (int offset : offsets) {
                callback.messageReceived(ByteBuffer.allocate(0), 0, 0, offset);
                callback.messageReceived(ByteBuffer.allocate(0), 0, 1, offset);
            }
        }

        assertThat(deliveries.below(Map.of("topic-0", (long) limit)))
                .isEqualTo(2
                        * offsets.stream()
                                .filter(offset -> offset < limit)
                                .distinct()
                                .count());
    }
}
