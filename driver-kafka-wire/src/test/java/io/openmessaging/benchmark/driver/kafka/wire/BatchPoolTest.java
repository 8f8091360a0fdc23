package io.openmessaging.benchmark.driver.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchPoolTest {
    @Test
    void smallBatchesAreStillReusedAfterAStallFilledThePoolWithLargeOnes() {
        BatchTemplate template = new BatchTemplate(List.of(new byte[100]), null, 10_000, 0);
        BatchPool pool = new BatchPool(template, 25_000);
        Stream.generate(() -> pool.take(template.capacity())).limit(5).toList().forEach(pool::release);

        EncodedBatch small = pool.take(2);
        pool.release(small);

        assertThat(pool.take(2)).isSameAs(small);
    }
}
