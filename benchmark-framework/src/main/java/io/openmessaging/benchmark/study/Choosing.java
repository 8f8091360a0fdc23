package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Place;
import java.util.List;
import java.util.Map;

/**
 * What a {@link Layer} says of choosing a point, as it was written. What is empty was not given.
 *
 * @param cases each with the keys that it sets
 */
public record Choosing(
        List<Name> minimize, List<Name> maximize, List<Name> frontier, Map<String, List<Assignment>> cases) {
    public static final Choosing NONE = new Choosing(List.of(), List.of(), List.of(), Map.of());

    /** A swept key, or a figure with perhaps {@code in CASE} after it. */
    public record Name(String text, Place place) {}

    boolean chooses() {
        return !minimize.isEmpty() || !maximize.isEmpty();
    }

    /** Either direction replaces both, so that a flag can turn a file's choice into another. */
    Choosing over(Choosing earlier) {
        Choosing order = chooses() ? this : earlier;
        return new Choosing(
                order.minimize,
                order.maximize,
                frontier.isEmpty() ? earlier.frontier : frontier,
                cases.isEmpty() ? earlier.cases : cases);
    }
}
