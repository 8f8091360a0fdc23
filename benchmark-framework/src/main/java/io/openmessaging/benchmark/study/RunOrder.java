package io.openmessaging.benchmark.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The order of the sides in each repeat. A steady drift favours none: their summed positions differ by 1 at most. */
final class RunOrder {
    private RunOrder() {}

    /** Repeats come in pairs, forwards and backwards (ABBA). An odd number ends with three that balance each other. */
    static <T> List<List<T>> of(List<T> sides, int repeats) {
        int count = sides.size();
        List<List<T>> orders = new ArrayList<>();
        for (int repeat = 0; repeat < repeats; repeat++) {
            orders.add(sorted(sides, repeat % 2 == 0 ? side -> side : side -> -side));
        }
        if (repeats > 1 && repeats % 2 == 1) {
            IntUnaryOperator rotated = side -> (side + count / 2) % count;
            orders.set(repeats - 2, sorted(sides, rotated));
            // Whoever came latest in the other two goes first.
            orders.set(repeats - 1, sorted(sides, side -> -(side + rotated.applyAsInt(side))));
        }
        return orders;
    }

    /** In a tie the later side goes first, since the baseline already has the first run of all. */
    private static <T> List<T> sorted(List<T> sides, IntUnaryOperator position) {
        return IntStream.range(0, sides.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(position::applyAsInt).thenComparing(Comparator.reverseOrder()))
                .map(sides::get)
                .toList();
    }
}
