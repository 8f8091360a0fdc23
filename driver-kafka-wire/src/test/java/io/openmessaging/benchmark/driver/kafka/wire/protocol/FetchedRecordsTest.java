package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.IncomingBatch;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.junit.jupiter.api.Test;

class FetchedRecordsTest {
    private static final List<String> ALL = List.of("10 5000 one", "11 4000 ", "13 99000 three");

    @Test
    void whatKafkaWroteIsReadWithItsOffsetsAndTimes() {
        for (Compression codec : Stream.of(CompressionType.values())
                .<Compression>map(type -> Compression.of(type).build())
                .toList()) {
            Seen seen = new Seen();
            assertThat(new FetchedRecords(seen, "lz4").deliver(batch(codec, TimestampType.CREATE_TIME), 0, 10))
                    .isEqualTo(14);
            assertThat(seen.messages).isEqualTo(ALL);
        }
    }

    @Test
    void theBrokersTimeReplacesTheProducersAndWhatWasReadIsSkipped() {
        Seen seen = new Seen();
        new FetchedRecords(seen, "lz4").deliver(batch(Compression.NONE, TimestampType.LOG_APPEND_TIME), 0, 11);
        assertThat(seen.messages).containsExactly("11 777 ", "13 777 three");
    }

    @Test
    void aBatchThatIsCutShortIsLeftForTheNextFetch() {
        ByteBuffer whole = batch(Compression.NONE, TimestampType.CREATE_TIME);
        for (int size = 0; size < whole.limit(); size++) {
            Seen seen = new Seen();
            assertThat(new FetchedRecords(seen, "lz4").deliver(whole.slice(0, size), 0, 10))
                    .isEqualTo(10);
            assertThat(seen.messages).isEmpty();
        }
    }

    @Test
    void anyFlippedBitUnderTheChecksumIsDamageAndTheReaderMovesOn() {
        ByteBuffer bytes = batch(Compression.NONE, TimestampType.CREATE_TIME);
        for (int bit = 8 * RecordFormat.CRC; bit < 8 * bytes.limit(); bit++) {
            byte sound = bytes.get(bit / 8);
            bytes.put(bit / 8, (byte) (sound ^ 1 << bit % 8));
            Seen seen = new Seen();
            assertThat(new FetchedRecords(seen, "lz4").deliver(bytes, 0, 10)).isBetween(11L, 14L);
            assertThat(seen.damaged).isPositive();
            assertThat(seen.messages).isEmpty();
            bytes.put(bit / 8, sound);
        }
    }

    /** With a key, a header, a time that falls, a null value and a gap as compaction leaves. */
    private static ByteBuffer batch(Compression codec, TimestampType type) {
        MemoryRecordsBuilder builder = MemoryRecords.builder(ByteBuffer.allocate(1024), (byte) 2, codec, type, 10, 777);
        builder.appendWithOffset(10, 5000, utf8("key"), utf8("one"), new Header[] {new RecordHeader("a", utf8("b"))});
        builder.appendWithOffset(11, 4000, utf8("key"), null);
        builder.appendWithOffset(13, 99_000, null, utf8("three"));
        return builder.build().buffer();
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static final class Seen implements BatchCallback {
        final List<String> messages = new ArrayList<>();
        int damaged;

        @Override
        public void batchReceived(IncomingBatch batch) {
            batch.passOneByOne(this);
        }

        @Override
        public void batchDamaged(int count) {
            damaged += count;
        }

        @Override
        public void messageReceived(ByteBuffer payload, long timestamp, int partition, long offset) {
            messages.add(offset + " " + timestamp + " " + StandardCharsets.UTF_8.decode(payload));
        }

        @Override
        public void messageReceived(ByteBuffer payload, long timestamp) {
            throw new AssertionError("no partition");
        }

        @Override
        public void messageReceived(byte[] payload, long timestamp) {
            throw new AssertionError("no partition");
        }
    }
}
