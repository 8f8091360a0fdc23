package io.openmessaging.benchmark.driver.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchPoolTest {
    /** Each payload starts with its number. */
    private static BatchSource source(int payloads, int producers) {
        List<byte[]> numbered = IntStream.range(0, payloads)
                .mapToObj(number -> ByteBuffer.allocate(100).putInt(number).array())
                .toList();
        return new BatchSource(new BatchProducer.Content(numbered, List.of()), 10_000, 0, producers);
    }

    @Test
    void smallBatchesAreStillReusedAfterAStallFilledThePoolWithLargeOnes() {
        BatchSource source = source(1, 1);
        BatchPool pool = new BatchPool(source, 25_000);
        Stream.generate(() -> pool.take(source.template().capacity()))
                .limit(5)
                .toList()
                .forEach(pool::release);

        EncodedBatch small = pool.take(2);
        pool.release(small);

        assertThat(pool.take(2)).isSameAs(small);
    }

    @Test
    void batchesDifferUntilAllBuffersHaveHadATurnAndTheFigureSaysHowFar() {
        BatchSource source = source(10_000, 2);
        int records = source.template().capacity();
        List<BatchPool> producers = List.of(new BatchPool(source, 800_000), new BatchPool(source, 800_000));
        Set<Integer> sent = new HashSet<>();

        // An eighth of the memory holds ten batches.
        for (int batches = 1; batches <= 100; batches++) {
            BatchPool pool = producers.get(batches % 2);
            EncodedBatch batch = pool.take(records);
            IntStream.of(batch.valuePositions())
                    .forEach(at -> sent.add(batch.bytes().getInt(at)));
            pool.release(batch);

            assertThat(sent).hasSize(Math.min(batches, 20) * records);
        }
        assertThat(source.distinctPayloads()).isEqualTo(sent.size());
    }
}
