package io.openmessaging.benchmark.load.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.spi.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageKeysTest {
    private static MessageKeys keys(String yaml) {
        return new MessageKeys(new SendSettings(
                List.of(),
                1,
                0,
                1,
                1,
                null,
                KeyDistributor.ZIPF,
                0,
                1,
                Variety.of(Settings.parse(yaml)),
                0,
                null,
                Map.of(),
                false,
                Arrivals.EVEN));
    }

    @ParameterizedTest
    @CsvSource({"1, 64", "2, 4096", "4, 50000", "36, 1000"})
    void keysOfAStatedSizeAreAllDistinct(int size, int count) {
        List<String> keys =
                keys("{keySize: " + size + ", keyCount: " + count + "}").all();

        assertThat(new HashSet<>(keys)).hasSize(count).allMatch(key -> key.length() == size);
    }

    @Test
    void zipfKeysFollowTheirSkew() {
        IntSupplier draws = keys("{keyCount: 3, keySkew: 2}").indexes(1);
        int[] counts = new int[3];
        for (int i = 0; i < 49_000; i++) {
            counts[draws.getAsInt()]++;
        }

        assertThat(counts[0]).isCloseTo(36_000, within(400));
        assertThat(counts[1]).isCloseTo(9_000, within(400));
        assertThat(counts[2]).isCloseTo(4_000, within(400));
    }
}
