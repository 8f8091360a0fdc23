package io.openmessaging.benchmark.driver.tiered.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.apache.kafka.storage.internals.log.LogSegment;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentTest {
    private static final long BASE = 1_000_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 500, 9000, 50_000, 500_000})
    void kafkaMakesTheSameLogAndIndexOfTheseBatches(int recordBytes, @TempDir Path folder) throws IOException {
        SegmentShape shape = SegmentShape.of(recordBytes, 2 << 20);
        try (Segment segment = Segment.build(shape, BASE)) {
            byte[] log = segment.open(0, Integer.MAX_VALUE).readAllBytes();
            try (LogSegment kafka =
                    LogSegment.open(folder.toFile(), BASE, new LogConfig(Map.of()), Time.SYSTEM, 0, false)) {
                for (int batch = 0; batch < shape.batches(); batch++) {
                    kafka.append(
                            BASE + (batch + 1L) * shape.recordsPerBatch() - 1,
                            MemoryRecords.readableRecords(
                                    ByteBuffer.wrap(log, (int) shape.positionOf(batch), shape.batchBytes())
                                            .slice()));
                }
                kafka.onBecomeInactiveSegment();
                kafka.log()
                        .records()
                        .forEach(record -> assertThat(record.valueSize()).isEqualTo(recordBytes));
            }

            assertThat(folder.resolve(segment.name() + ".log"))
                    .hasSize(shape.logBytes())
                    .hasBinaryContent(log);
            assertThat(folder.resolve(segment.name() + ".index")).hasBinaryContent(segment.index());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "7, wrong offset",
        "9, missing",
        "13, differ from those uploaded",
        "16, cannot be read",
        "900, fails its CRC",
        "39999, differ from those uploaded"
    })
    void aFlippedBitIsNamedForWhereItFalls(int position, String finding) throws IOException {
        assertThatThrownBy(() -> verifyFlipped(position, 4)).hasMessageContaining(finding);
    }

    @Property(tries = 100, seed = "6")
    void noFlippedBitPasses(@ForAll @IntRange(max = 39_999) int position, @ForAll @IntRange(max = 7) int bit) {
        assertThatThrownBy(() -> verifyFlipped(position, 1 << bit)).hasMessageStartingWith("corrupt data");
    }

    private static void verifyFlipped(int position, int mask) throws IOException {
        try (Segment segment = Segment.build(SegmentShape.of(500, 100_000), BASE)) {
            Range range = segment.range("object", 2, 40_000);
            byte[] fetched = segment.open(range.first(), range.length()).readAllBytes();
            org.assertj.core.api.Assertions.assertThatNoException().isThrownBy(() -> range.verify(fetched));
            fetched[position] ^= (byte) mask;
            range.verify(fetched);
        }
    }

    @Property(tries = 200, seed = "6")
    void rangesStayInsideTheSegmentAndApart(
            @ForAll @IntRange(min = 100, max = 100_000) int recordBytes,
            @ForAll @IntRange(min = 1, max = 1_000_000) int rangeBytes) {
        SegmentShape shape = SegmentShape.of(recordBytes, 2_000_000);
        long end = 1;
        for (int batch : shape.disjointStartsOf(rangeBytes).toArray()) {
            assertThat(shape.positionOf(batch)).isGreaterThanOrEqualTo(end);
            end = shape.positionOf(batch) + rangeBytes;
        }
        assertThat(end).isBetween(2L, shape.logBytes());
        assertThat(shape.positionOf(shape.lastStartOf(rangeBytes)) + rangeBytes)
                .isBetween(shape.logBytes() - shape.batchBytes() + 1, shape.logBytes());
    }
}
