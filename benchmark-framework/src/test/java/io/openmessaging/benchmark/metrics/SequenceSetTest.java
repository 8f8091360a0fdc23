package io.openmessaging.benchmark.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.BitSet;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SequenceSetTest {
    @Property(seed = "1", tries = 60)
    void agreesWithAPlainBitSet(@ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        SequenceSet[] sets = {new SequenceSet(), new SequenceSet()};
        BitSet[] models = {new BitSet(), new BitSet()};
        for (int step = 0; step < 30; step++) {
            int which = random.nextInt(2);
            int from = random.nextInt(400_000);
            int to = from + 1 + (random.nextInt(4) == 0 ? random.nextInt(150_000) : random.nextInt(3));
            assertThat(sets[which].add(from, to))
                    .isEqualTo(models[which].get(from, to).cardinality());
            models[which].set(from, to);
        }
        BitSet both = (BitSet) models[0].clone();
        both.and(models[1]);

        assertThat(sets[0].missingFrom(sets[1])).isEqualTo(models[0].cardinality() - both.cardinality());
        assertThat(sets[0].addAll(SequenceSet.decode(sets[1].encode()))).isEqualTo(both.cardinality());
        models[0].or(models[1]);
        assertThat(sets[0].size()).isEqualTo(models[0].cardinality());
    }

    @Test
    void aDayAtAMillionASecondWithALostMessageStaysTiny() throws IOException {
        SequenceSet set = new SequenceSet();
        set.add(0, 5);
        for (long from = 6; from < 86_400_000_000L; from += 1_000_000) {
            set.add(from, from + 1_000_000);
        }

        assertThat(set.size()).isEqualTo(86_400_000_005L);
        assertThat(set.encode().length).isLessThan(1000);
    }
}
