package io.openmessaging.benchmark.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SpellingTest {
    private static final List<String> KNOWN =
            List.of("producerRate", "linger.ms", "flush.messages", "acks", "testDurationMinutes");

    @Property(seed = "1")
    void anyOneSlipFindsItsName(@ForAll @IntRange(max = 4) int which, @ForAll @IntRange(max = 100) int place) {
        String name = KNOWN.get(which);
        int at = place % (name.length() - 1);
        String before = name.substring(0, at);

        assertThat(List.of(
                        before + name.substring(at + 1),
                        before + "x" + name.substring(at),
                        before + "x" + name.substring(at + 1),
                        before + name.charAt(at + 1) + name.charAt(at) + name.substring(at + 2),
                        name.toUpperCase(Locale.ROOT).replace('.', '_')))
                .allSatisfy(typed -> assertThat(Spelling.nearMiss(typed, KNOWN)).contains(name));
    }

    @Property(seed = "2")
    void threeExtraLettersAreAnotherName(@ForAll @IntRange(max = 4) int which, @ForAll @IntRange(max = 100) int place) {
        String name = KNOWN.get(which);

        assertThat(Spelling.nearMiss(
                        new StringBuilder(name)
                                .insert(place % name.length(), "xyz")
                                .toString(),
                        KNOWN))
                .isEmpty();
    }

    @Test
    void theNearestOfSeveralWins() {
        assertThat(Spelling.nearMiss("segment.mz", List.of("segment.id", "segment.ms")))
                .contains("segment.ms");
    }
}
