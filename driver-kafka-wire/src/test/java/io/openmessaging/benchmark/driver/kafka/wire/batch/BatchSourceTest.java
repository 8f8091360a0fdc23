package io.openmessaging.benchmark.driver.kafka.wire.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.Codec;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class BatchSourceTest {
    private static final OutgoingBatch UNSTAMPED = new OutgoingBatch() {
        @Override
        public int size() {
            throw new AssertionError("the source is told how many");
        }

        @Override
        public int nextKey() {
            throw new AssertionError("no keys");
        }

        @Override
        public void stamp(int from, int count, ByteBuffer target, int[] positions) {}

        @Override
        public long timestamp(int message) {
            return 1;
        }

        @Override
        public void acknowledged(int from, int count) {}

        @Override
        public void failed(int count, Throwable cause) {}
    };

    private final List<EncodedBatch> batches = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();

    @Test
    void batchesDifferUntilAllBuffersHaveHadATurnAndTheFigureSaysHowFar() {
        BatchSource source = source(10_000, new BatchLimits(10_000, 0, 800_000, 2), BatchMemory.DIRECT);
        Set<Integer> sent = new HashSet<>();
        // An eighth of the memory holds twenty batches.
        for (int made = 1; made <= 100; made++) {
            MemoryRecords.readableRecords(make(source).seal())
                    .records()
                    .forEach(record -> sent.add(record.value().getInt()));
            releases.remove(0).run();
            assertThat(sent).hasSize(Math.min(made, 20) * source.capacity());
        }
        assertThat(source.distinctPayloads()).hasValue(sent.size());
    }

    @Test
    void producersThatTogetherHoldTooMuchAreToldWhenThereIsRoom() {
        BatchSource source = source(1, new BatchLimits(10_000, 0, 25_000, 2), BatchMemory.HEAP);
        AtomicInteger told = new AtomicInteger();
        while (!source.lacksRoom(told::incrementAndGet)) {
            make(source);
        }
        assertThat(batches).hasSize(6).doesNotHaveDuplicates();
        assertThat(told).hasValue(0);

        releases.forEach(Runnable::run);

        assertThat(told).hasValue(1);
        assertThat(source.lacksRoom(told::incrementAndGet)).isFalse();
    }

    @Test
    void aBatchThatCompressesWellHoldsLittleMoreMemoryThanItCountsFor() {
        Codec lz4 = Codec.of(new AbstractConfig(
                ProducerConfig.configDef(),
                Map.of(
                        "bootstrap.servers",
                        "unused:1",
                        "compression.type",
                        "lz4",
                        "key.serializer",
                        ByteArraySerializer.class,
                        "value.serializer",
                        ByteArraySerializer.class),
                false));
        BatchSource source = new BatchSource(
                new BatchProducer.Content(List.of(new byte[1000]), List.of()),
                new BatchLimits(1 << 20, 0, 32 << 20, 1),
                lz4,
                BatchMemory.DIRECT);

        List<EncodedBatch> held = List.of(make(source), make(source));

        assertThat(held).allSatisfy(batch -> {
            assertThat(batch.bytes().capacity()).isLessThan(2 * batch.size());
            batch.number(7, (short) 0, 0);
            MemoryRecords records = MemoryRecords.readableRecords(batch.seal());
            records.firstBatch().ensureValid();
            assertThat(records.records()).hasSize(source.capacity());
        });
    }

    private EncodedBatch make(BatchSource source) {
        source.make(UNSTAMPED, 0, source.capacity(), null, (from, batch, plainBytes, release) -> {
            batches.add(batch);
            releases.add(release);
        });
        return batches.get(batches.size() - 1);
    }

    /** Each payload starts with its number. */
    private static BatchSource source(int payloads, BatchLimits limits, BatchMemory kind) {
        List<byte[]> numbered = IntStream.range(0, payloads)
                .mapToObj(number -> ByteBuffer.allocate(100).putInt(number).array())
                .toList();
        return new BatchSource(new BatchProducer.Content(numbered, List.of()), limits, Codec.NONE, kind);
    }
}
