package io.openmessaging.benchmark.driver.kafka.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTallyTest {
    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.6, 1})
    void uncompressedMessagesShowWhatACodecWouldLeave(double randomShare) {
        Random random = new Random(1);
        BatchTally tally = new BatchTally();
        for (int i = 0; i < 20; i++) {
            byte[] noise = new byte[(int) (5000 * randomShare)];
            random.nextBytes(noise);
            MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(i, Arrays.copyOf(noise, 5000)))
                    .batches()
                    .forEach(batch -> tally.add(batch, BufferSupplier.NO_CACHING));
        }

        assertThat(tally.compressedShare()).isCloseTo(randomShare, within(0.03));
    }
}
