package io.openmessaging.benchmark.driver.tiered.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.PollCallback;
import io.openmessaging.benchmark.spi.Seated;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DeliveredOffsetsTest {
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
        DeliveredOffsets deliveries = new DeliveredOffsets();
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

    @Example
    void aPollReachesTheEngineWholeAndNoInterfaceIsHidden() {
        List<String> calls = new ArrayList<>();
        Class<?>[] interfaces = {PollCallback.class, BatchCallback.class, Seated.class};
        ConsumerCallback engine = (ConsumerCallback)
                Proxy.newProxyInstance(getClass().getClassLoader(), interfaces, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    return null;
                });
        DeliveredOffsets deliveries = new DeliveredOffsets();
        ConsumerCallback noting = deliveries.noting("topic", "a", engine);

        ((PollCallback) noting).polled(2, new PollCallback.Messages() {
            @Override
            public int count() {
                return 5;
            }

            @Override
            public ByteBuffer payload(int index) {
                return ByteBuffer.allocate(0);
            }

            @Override
            public long offset(int index) {
                return 10 + index;
            }

            @Override
            public long timestamp(int index) {
                return 0;
            }
        });

        assertThat(calls).containsExactly("polled");
        assertThat(noting.getClass().getInterfaces()).contains(interfaces);
        assertThat(deliveries.below(Map.of("topic-2", 13L))).isEqualTo(3);
    }

    @Example
    void theWireClientsBatchesCountToo() {
        AtomicLong offset = new AtomicLong(9);
        IncomingBatch batch = fake(IncomingBatch.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "next" -> offset.incrementAndGet() < 15;
            case "offset" -> offset.get();
            default -> 2;
        });
        List<Long> given = new ArrayList<>();
        BatchCallback engine = fake(BatchCallback.class, (proxy, method, arguments) -> {
            for (IncomingBatch walked = (IncomingBatch) arguments[0]; walked.next(); ) {
                given.add(walked.offset());
            }
            return null;
        });
        DeliveredOffsets deliveries = new DeliveredOffsets();

        ((BatchCallback) deliveries.noting("topic", "a", engine)).batchReceived(batch);

        assertThat(given).containsExactly(10L, 11L, 12L, 13L, 14L);
        assertThat(deliveries.below(Map.of("topic-2", 13L))).isEqualTo(3);
    }

    private static <T> T fake(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
