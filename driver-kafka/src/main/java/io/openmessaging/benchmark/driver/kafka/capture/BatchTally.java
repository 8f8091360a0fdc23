package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.spi.capture.MessageSample;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.common.utils.internals.CloseableIterator;

/** What the sampled record batches of one topic say of its messages and its producers. */
final class BatchTally {
    /** More are most likely short-lived ones, of which a replay needs no copy each. */
    private static final int MAX_PRODUCERS = 32;

    /** What uncompressed messages are tried under, since their owner may ask what a codec would save. */
    static final CompressionType TRIAL_CODEC = CompressionType.ZSTD;

    private static final int TRIAL_BYTES = 256 << 10;
    private static final int TRIAL_BATCHES = 200;

    final MessageSample messages = new MessageSample();

    private final Map<CompressionType, Long> codecs = new EnumMap<>(CompressionType.class);
    private final Set<Long> producers = new HashSet<>();
    private long batches;
    private long offsets;
    private long markers;
    private long transactional;
    private long spanMillis;
    private int largestBatch;
    private int largestSharedBatch;
    private int largestMessage;
    private long triedBytes;
    private long triedCompressed;

    void add(RecordBatch batch, BufferSupplier buffers) {
        if (batch.isControlBatch()) {
            markers++;
            return;
        }
        long before = messages.messages();
        long earliest = batch.maxTimestamp();
        try (CloseableIterator<Record> records = batch.streamingIterator(buffers)) {
            while (records.hasNext()) {
                Record record = records.next();
                int headerBytes = 0;
                for (Header header : record.headers()) {
                    headerBytes += header.key().length() + (header.value() == null ? 0 : header.value().length);
                }
                messages.add(record.key(), record.valueSize(), record.headers().length, headerBytes);
                largestMessage = Math.max(largestMessage, record.sizeInBytes());
                earliest = Math.min(earliest, record.timestamp());
            }
        }
        long count = messages.messages() - before;
        // By offsets, which still count the messages that compaction has removed.
        long written = batch.nextOffset() - batch.baseOffset();
        messages.addStored(batch.sizeInBytes());
        if (!batch.isCompressed() && triedBytes < TRIAL_BYTES && batches < TRIAL_BATCHES) {
            tryCodec(batch);
        }
        batches++;
        offsets += written;
        transactional += batch.isTransactional() ? written : 0;
        spanMillis += batch.maxTimestamp() - earliest;
        largestBatch = Math.max(largestBatch, batch.sizeInBytes());
        largestSharedBatch = Math.max(largestSharedBatch, count > 1 ? batch.sizeInBytes() : 0);
        codecs.merge(batch.compressionType(), written, Long::sum);
        if (batch.hasProducerId() && producers.size() < MAX_PRODUCERS) {
            producers.add(batch.producerId());
        }
    }

    private void tryCodec(RecordBatch batch) {
        MemoryRecordsBuilder trial = MemoryRecords.builder(
                ByteBuffer.allocate(1024), Compression.of(TRIAL_CODEC).build(), TimestampType.CREATE_TIME, 0);
        batch.forEach(record -> trial.append(record.timestamp(), record.key(), record.value(), record.headers()));
        triedBytes += batch.sizeInBytes();
        triedCompressed += trial.build().sizeInBytes();
    }

    /** What {@link #TRIAL_CODEC} would leave of the stored bytes. */
    double compressedShare() {
        return triedCompressed == 0 ? 1 : (double) triedCompressed / (double) triedBytes;
    }

    /** That of most messages. */
    CompressionType codec() {
        return codecs.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(CompressionType.NONE);
    }

    /** The markers that end transactions take an offset each. */
    double messagesPerOffset() {
        return offsets == 0 ? 1 : (double) offsets / (double) (offsets + markers);
    }

    double messagesPerBatch() {
        return batches == 0 ? 1 : (double) offsets / (double) batches;
    }

    boolean isTransactional() {
        return 2 * transactional > offsets;
    }

    /** What a transaction writes to one partition. */
    double messagesPerMarker() {
        return (double) transactional / (double) Math.max(1, markers);
    }

    /** Only idempotent producers can be told apart. */
    int producers() {
        return producers.size();
    }

    /** From a batch's first timestamp to its last. */
    double meanSpanMillis() {
        return (double) spanMillis / (double) Math.max(1, batches);
    }

    /** Of those with several messages, which alone {@code batch.size} limits. */
    int largestSharedBatch() {
        return largestSharedBatch;
    }

    /** A batch as stored, or a message before compression. */
    int largestUnit() {
        return Math.max(largestBatch, largestMessage);
    }
}
