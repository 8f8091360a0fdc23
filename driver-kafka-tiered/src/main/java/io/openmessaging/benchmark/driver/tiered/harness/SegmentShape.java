package io.openmessaging.benchmark.driver.tiered.harness;

import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;

/**
 * The layout of a segment whose batches are all alike. Each is larger than Kafka's {@code index.interval.bytes}, so
 * the index has an entry for every batch but the first.
 */
record SegmentShape(int recordBytes, int recordsPerBatch, int batchBytes, int batches) {
    /** The producer's default {@code batch.size}. */
    private static final int BATCH_PAYLOAD_BYTES = 16_384;

    /** As many whole batches as fit. */
    static SegmentShape of(int recordBytes, int segmentBytes) {
        int records = Math.max(1, BATCH_PAYLOAD_BYTES / recordBytes);
        int batchBytes = DefaultRecordBatch.sizeInBytes(
                Collections.nCopies(records, new SimpleRecord(0L, new byte[recordBytes])));
        return new SegmentShape(recordBytes, records, batchBytes, segmentBytes / batchBytes);
    }

    long logBytes() {
        return positionOf(batches);
    }

    long positionOf(int batch) {
        return (long) batch * batchBytes;
    }

    /** A range of this length can start at the batches from 1 to this one; under 1 when it fits nowhere. */
    int lastStartOf(int rangeBytes) {
        return batches - batchesTouchedBy(rangeBytes);
    }

    /** The batches at which ranges of this length start that do not overlap. */
    IntStream disjointStartsOf(int rangeBytes) {
        return IntStream.iterate(
                1, batch -> batch <= lastStartOf(rangeBytes), batch -> batch + batchesTouchedBy(rangeBytes));
    }

    private int batchesTouchedBy(int rangeBytes) {
        return (rangeBytes - 1) / batchBytes + 1;
    }
}
