package io.openmessaging.benchmark.load.payload;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.planted.Rewrite;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewritingTest {
    private static final long KEY = 42;

    private static Rewriting probe(int size, UnaryOperator<byte[]> driver) {
        List<PayloadSample> samples = List.of(new PayloadSample(0, size), new PayloadSample(1, size));
        return Rewriting.of(
                samples,
                samples.stream()
                        .map(sample -> {
                            byte[] delivered = driver.apply(sample.payload());
                            return PayloadSample.findIn(ByteBuffer.wrap(delivered))
                                    .filter(echo -> echo.number() == sample.number())
                                    .orElse(new PayloadSample.Echo(sample.number(), 0, 0, delivered.length));
                        })
                        .toList(),
                size,
                size);
    }

    @Property(seed = "1", tries = 3000)
    void theChosenPartOfEveryLaterPayloadComesBack(
            @ForAll Rewrite kind, @ForAll long seed, @ForAll @IntRange(min = 100, max = 3000) int size) {
        UnaryOperator<byte[]> driver = kind.draw(new SplittableRandom(seed));

        Rewriting found = probe(size, driver);

        assertThat(found.altered()).isTrue();
        assertThat(found.keepsStamps()).isEqualTo(kind.leavesRoomForAStamp);
        assertThat(found.shortened()).isEqualTo(kind.shortens());
        Payloads.Source source =
                new Payloads(new SendSettings(List.of(), size, 0.5, 1, seed, KEY, KeyDistributor.NO_KEY, 0, 1), found)
                .new Source(seed);
        for (int sequence = 0; found.keepsStamps() && sequence < 12; sequence++) {
            ByteBuffer delivered = ByteBuffer.wrap(driver.apply(source.next(7, sequence, 0, true)));
            ByteBuffer kept = delivered.slice(new Stamp(KEY).findIn(delivered, 0), found.to() - found.from());
            assertThat(Stamp.sequence(kept)).isEqualTo(sequence);
            assertThat(Stamp.bodyIsWhole(kept)).isTrue();
        }
    }

    @Property(seed = "1", tries = 200)
    void aPayloadOfAnySizeThatIsLeftAloneChangesNothing(@ForAll @IntRange(min = 24, max = 5000) int size) {
        assertThat(probe(size, UnaryOperator.identity())).isEqualTo(Rewriting.NONE);
    }

    /** The driver's last byte is the one that the first sample has there. */
    @ParameterizedTest
    @CsvSource({"31, false, 0", "32, true, 8", "35, true, 11", "100, true, 16"})
    void aStampNeedsItsBytesBehindAnOverwrittenHeadThoughOneMatchedByChance(int size, boolean kept, int from) {
        Rewriting found = probe(
                size,
                payload -> ByteBuffer.wrap(payload).putLong(0x1122334455667700L).array());

        assertThat(found.keepsStamps()).isEqualTo(kept);
        assertThat(found.from()).isEqualTo(from);
    }
}
