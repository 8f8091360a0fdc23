package io.openmessaging.benchmark.remotestorage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ChunkedStreamTest {
    private final byte[] object = new byte[5000];
    private final List<String> asked = new ArrayList<>();

    ChunkedStreamTest() {
        new Random(1).nextBytes(object);
    }

    private InputStream serve(long first, long last) {
        asked.add(first + "-" + last);
        return new ByteArrayInputStream(object, (int) first, (int) (last - first + 1));
    }

    @Property(seed = "1", tries = 200)
    void givesExactlyTheBytesAskedFor(
            @ForAll @IntRange(max = 2500) int first,
            @ForAll @IntRange(max = 2500) int length,
            @ForAll @IntRange(min = 1, max = 3000) int chunk)
            throws IOException {
        assertThat(new ChunkedStream(first, first + length, chunk, this::serve).readAllBytes())
                .isEqualTo(Arrays.copyOfRange(object, first, first + length));
    }

    @Test
    void asksOnlyForTheChunksThatAreRead() throws IOException {
        try (InputStream stream = new ChunkedStream(100, 5000, 1000, this::serve)) {
            assertThat(asked).isEmpty();
            stream.readNBytes(1001);
        }
        assertThat(asked).containsExactly("100-1099", "1100-2099");
    }

    @Test
    void aShortReplyIsAnErrorAndNotTheEnd() {
        InputStream stream = new ChunkedStream(0, 5000, 1000, (first, last) -> serve(first, last - 10));

        assertThatThrownBy(stream::readAllBytes).isInstanceOf(IOException.class).hasMessageContaining("10 bytes early");
    }
}
