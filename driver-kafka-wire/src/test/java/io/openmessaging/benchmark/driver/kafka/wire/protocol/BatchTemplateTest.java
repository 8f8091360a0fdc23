package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;

class BatchTemplateTest {
    private static final long NOW = 1_800_000_000_000L;

    private static TemplateCopy copy(BatchTemplate template, List<byte[]> payloads) {
        EncodedBatch buffer = new EncodedBatch(ByteBuffer.allocateDirect(template.bytes(template.capacity())));
        return template.copy(template.capacity(), record -> payloads.get(record % payloads.size()), buffer);
    }

    @Property(seed = "1", tries = 100)
    void aChecksumThatSkipsThePayloadsEqualsOneThatReadsThem(
            @ForAll @IntRange(min = PatchedChecksum.PAYS_FROM_BYTES, max = 9000) int size, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<byte[]> payloads = Stream.generate(() -> new byte[size])
                .peek(random::nextBytes)
                .limit(3)
                .toList();
        BatchTemplate template = new BatchTemplate(payloads.get(0), new byte[2], 1 << 20, random.nextInt(100));
        TemplateCopy batch = copy(template, payloads);
        byte[] stamp = new byte[OutgoingBatch.MAX_STAMP_BYTES];

        for (int count : new int[] {template.capacity(), 1, 1 + random.nextInt(template.capacity())}) {
            batch.fill(count, record -> NOW + 2L * record / count);
            for (int i = 0; i < count; i++) {
                random.nextBytes(stamp);
                batch.batch().bytes().put(template.valuePositions()[i], stamp);
                batch.putKey(i, new byte[] {stamp[0], stamp[1]});
            }
            batch.checksumRecords();
            batch.batch().number(random.nextLong(), (short) 1, count);

            assertThat(MemoryRecords.readableRecords(batch.batch().seal())
                            .batches()
                            .iterator()
                            .next()
                            .isValid())
                    .isTrue();
        }
    }

    @Property(seed = "1", tries = 200)
    void kafkaReadsABatchAsItWasFilledHoweverItWasUsedBefore(
            @ForAll @IntRange(max = 300) int size,
            @ForAll @IntRange(max = 30_000) int maxBytes,
            @ForAll @IntRange(max = BatchTemplate.MAX_SPAN_MILLIS) int longSpan,
            @ForAll boolean keyed,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int span = random.nextBoolean() ? longSpan : longSpan % 70;
        List<byte[]> payloads = Stream.generate(() -> new byte[size])
                .peek(random::nextBytes)
                .limit(3)
                .toList();
        BatchTemplate template = new BatchTemplate(payloads.get(0), keyed ? new byte[2] : null, maxBytes, span);
        assertThat(template.capacity() == 1 || template.bytes(template.capacity()) <= maxBytes)
                .isTrue();
        TemplateCopy batch = copy(template, payloads);
        for (int use = 0; use < 4; use++) {
            int count = 1 + random.nextInt(template.capacity());
            long[] times = random.longs(count, NOW, NOW + (random.nextBoolean() ? 1 : span + 2))
                    .sorted()
                    .toArray();
            batch.fill(count, record -> times[record]);
            for (int i = 0; keyed && i < count; i++) {
                batch.putKey(i, new byte[] {(byte) use, (byte) i});
            }
            batch.checksumRecords();
            batch.batch().number(77, (short) 3, 1000 * use);

            MemoryRecords sealed = MemoryRecords.readableRecords(batch.batch().seal());
            RecordBatch read = sealed.batches().iterator().next();
            read.ensureValid();
            assertThat(List.of(read.producerId(), read.lastOffset(), read.maxTimestamp(), (long) read.baseSequence()))
                    .containsExactly(77L, count - 1L, times[count - 1], 1000L * use);
            int i = 0;
            for (Record record : read) {
                assertThat(record.offset()).isEqualTo(i);
                assertThat(record.timestamp()).isEqualTo(times[i]);
                assertThat(record.key()).isEqualTo(keyed ? ByteBuffer.wrap(new byte[] {(byte) use, (byte) i}) : null);
                assertThat(record.value()).isEqualTo(ByteBuffer.wrap(payloads.get(i++ % 3)));
            }
            assertThat(i).isEqualTo(count);
        }
    }
}
