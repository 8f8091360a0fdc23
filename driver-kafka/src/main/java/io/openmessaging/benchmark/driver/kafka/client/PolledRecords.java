package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.PollCallback;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** One partition's share of a poll. Values are arrays or buffers, and a tombstone reads as empty. */
public record PolledRecords(List<? extends ConsumerRecord<String, ?>> records) implements PollCallback.Messages {
    private static final byte[] NO_BYTES = {};

    public static byte[] array(ConsumerRecord<String, ?> record) {
        return Objects.requireNonNullElse((byte[]) record.value(), NO_BYTES);
    }

    public static ByteBuffer buffer(ConsumerRecord<String, ?> record) {
        return record.value() instanceof ByteBuffer view ? view : ByteBuffer.wrap(array(record));
    }

    @Override
    public int count() {
        return records.size();
    }

    @Override
    public ByteBuffer payload(int index) {
        return buffer(records.get(index));
    }

    @Override
    public @Nullable ByteBuffer header(int index) {
        Header header = records.get(index).headers().lastHeader(MessageHeader.STAMP);
        return header == null || header.value() == null ? null : ByteBuffer.wrap(header.value());
    }

    @Override
    public boolean isTombstone(int index) {
        return records.get(index).value() == null;
    }

    @Override
    public long offset(int index) {
        return records.get(index).offset();
    }

    @Override
    public long timestamp(int index) {
        return records.get(index).timestamp();
    }
}
