package io.openmessaging.benchmark.load.payload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonContentTest {
    private static final ObjectMapper STRICT = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    @Property(tries = 20, seed = "1")
    void everySizeIsOneLineOfValidJsonWithLittlePadding(@ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        for (int size = 1; size <= 700; size++) {
            byte[] payload = new JsonContent().write(new byte[size], random);

            JsonNode parsed = STRICT.readTree(payload);
            assertThat(parsed.isObject()).isEqualTo(size > 1);
            assertThat(STRICT.writeValueAsBytes(parsed).length).isGreaterThan(size - 16);
            assertThat(payload).doesNotContain('\n');
        }
    }

    @Test
    void aLargeEventIsMostlyItems() throws IOException {
        JsonNode event = STRICT.readTree(new JsonContent().write(new byte[100_000], new SplittableRandom(1)));

        assertThat(event.get("items").size()).isGreaterThan(800);
        assertThat(event.path("note").asText()).hasSizeLessThan(150);
    }
}
