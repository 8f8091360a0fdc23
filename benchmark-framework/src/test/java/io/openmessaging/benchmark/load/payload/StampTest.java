package io.openmessaging.benchmark.load.payload;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.SendSettings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class StampTest {
    @Property(seed = "1", tries = 200)
    void aStampReadsBackAndAnyFlippedBitIsFound(
            @ForAll @IntRange(max = Integer.MAX_VALUE) int producer,
            @ForAll @LongRange(max = 1L << 46) long sequence,
            @ForAll @LongRange(max = 1L << 46) long dueMicros,
            @ForAll @IntRange(min = 24, max = 300) int size,
            @ForAll @IntRange(max = 100_000) int bit) {
        SendSettings traffic = new SendSettings(List.of(), size, 0.5, 3, 1, 42L, KeyDistributor.NO_KEY, 0, 1);
        byte[] payload = new Payloads(traffic).new Source(1).next(producer, sequence, dueMicros * 1000, false);
        ByteBuffer view = ByteBuffer.allocateDirect(size + 5)
                .order(ByteOrder.LITTLE_ENDIAN)
                .position(5)
                .put(payload)
                .position(5);

        assertThat(new Stamp(42).isOn(view) && Stamp.bodyIsWhole(view)).isTrue();
        assertThat(new Stamp(43).isOn(view)).isFalse();
        assertThat(List.of((long) Stamp.producer(view), Stamp.sequence(view), Stamp.dueMicros(view)))
                .containsExactly((long) producer, sequence, dueMicros);
        assertThat(view.position()).isEqualTo(5);

        payload[bit / 8 % size] ^= (byte) (1 << bit % 8);
        assertThat(new Stamp(42).isOn(ByteBuffer.wrap(payload)) && Stamp.bodyIsWhole(ByteBuffer.wrap(payload)))
                .isFalse();
    }

    @Test
    void generatedPayloadsAreRandomThenZeroAndFollowTheSeed() {
        SendSettings traffic = new SendSettings(List.of(), 100, 0.5, 1, 7, null, KeyDistributor.NO_KEY, 0, 1);
        byte[] payload = new Payloads(traffic).new Source(1).next(0, 0, 0, false);

        assertThat(Arrays.copyOfRange(payload, 50, 100)).containsOnly(0);
        assertThat(IntStream.range(0, 50).map(i -> payload[i]).distinct().count())
                .isGreaterThan(35);
        assertThat(new Payloads(traffic).new Source(2).next(0, 0, 0, false)).isEqualTo(payload);
    }
}
