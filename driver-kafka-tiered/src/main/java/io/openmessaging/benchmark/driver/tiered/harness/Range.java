package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;

/**
 * A stretch of an uploaded segment, and what a fetch of it must bring.
 *
 * @param first the position of a batch
 * @param checksum the CRC32C of all its bytes
 */
record Range(String object, SegmentShape shape, long first, int length, long firstOffset, long checksum) {
    /** Throws a {@link BenchmarkException} that says what is wrong with the first {@code length} bytes. */
    void verify(byte[] fetched) {
        verifyBatches(MemoryRecords.readableRecords(ByteBuffer.wrap(fetched, 0, length)));
        // A batch's own CRC covers neither its first fields, nor anything of the batch that the range ends in.
        CRC32C actual = new CRC32C();
        actual.update(fetched, 0, length);
        if (actual.getValue() != checksum) {
            throw corrupt("the bytes differ from those uploaded");
        }
    }

    private void verifyBatches(MemoryRecords records) {
        int batches = 0;
        try {
            for (RecordBatch batch : records.batches()) {
                if (!batch.isValid()) {
                    throw corrupt("a record batch fails its CRC");
                }
                if (batch.baseOffset() != firstOffset + (long) batches * shape.recordsPerBatch()) {
                    throw corrupt("a record batch has the wrong offset");
                }
                batches++;
            }
        } catch (KafkaException | IndexOutOfBoundsException e) {
            throw corrupt("a record batch cannot be read");
        }
        // Kafka's reader ends in silence at what looks like a partial batch.
        if (batches != length / shape.batchBytes()) {
            throw corrupt("record batches are missing");
        }
    }

    private static BenchmarkException corrupt(String finding) {
        return new BenchmarkException("corrupt data: " + finding);
    }
}
