package io.openmessaging.benchmark.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RunOrderTest {
    @Property(tries = 400, seed = "1")
    void meanPositionsAreAsEqualAsWholeNumbersAllow(
            @ForAll @IntRange(min = 1, max = 20) int count, @ForAll @IntRange(min = 2, max = 11) int repeats) {
        List<Integer> sides = IntStream.range(0, count).boxed().toList();
        List<List<Integer>> orders = RunOrder.of(sides, repeats);

        assertThat(orders).hasSize(repeats).allMatch(order -> order.size() == count && order.containsAll(sides));
        IntSummaryStatistics sums = sides.stream()
                .mapToInt(side ->
                        orders.stream().mapToInt(order -> order.indexOf(side)).sum())
                .summaryStatistics();
        assertThat(sums.getMax() - sums.getMin()).isEqualTo(sums.getSum() % count == 0 ? 0 : 1);
    }

    @Test
    void theSideWithTheFirstRunIsNotAlsoTheEarlierOnAverage() {
        assertThat(RunOrder.of(List.of("A", "B"), 3)).hasToString("[[A, B], [B, A], [B, A]]");
    }
}
