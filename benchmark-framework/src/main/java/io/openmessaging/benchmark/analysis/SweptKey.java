package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.text.Quantities;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The sides of one workload, laid out along one swept key. */
public final class SweptKey {

    private final String key;

    private final List<String> otherKeys;
    private final Map<String, Double> places = new LinkedHashMap<>();
    private final boolean numeric;

    private SweptKey(String key, List<Side> sides, List<String> otherKeys) {
        this.key = key;
        this.otherKeys = otherKeys;
        List<String> values = sides.stream()
                .filter(side -> side.swept().containsKey(key))
                .map(this::value)
                .distinct()
                .toList();
        Optional<List<Double>> numbers = Quantities.amounts(values);
        numeric = numbers.isPresent();
        for (int i = 0; i < values.size(); i++) {
            places.put(values.get(i), numbers.isPresent() ? numbers.get().get(i) : i);
        }
    }

    /** One for each key that varies, those with the most values first. Keys that move together count as one. */
    static List<SweptKey> of(List<Side> sides) {
        List<String> keys = new ArrayList<>();
        sides.stream()
                .flatMap(side -> side.swept().keySet().stream())
                .distinct()
                .sorted(Comparator.comparingLong(key -> -combinations(sides, List.of(key))))
                .filter(key -> combinations(sides, List.of(key)) > 1)
                .forEachOrdered(key -> {
                    if (keys.stream()
                            .allMatch(kept ->
                                    combinations(sides, List.of(kept, key)) > combinations(sides, List.of(kept)))) {
                        keys.add(key);
                    }
                });
        return keys.stream()
                .map(key -> new SweptKey(
                        key,
                        sides,
                        keys.stream().filter(other -> !other.equals(key)).toList()))
                .toList();
    }

    private static long combinations(List<Side> sides, List<String> keys) {
        return sides.stream()
                .filter(side -> side.swept().keySet().containsAll(keys))
                .map(side -> keys.stream().map(side.swept()::get).toList())
                .distinct()
                .count();
    }

    public String name() {
        return Sides.brief(key);
    }

    /** Each value at its number, or else at its place in the plan. */
    public Map<String, Double> places() {
        return Collections.unmodifiableMap(places);
    }

    public boolean isNumeric() {
        return numeric;
    }

    public String value(Side side) {
        return side.swept().getOrDefault(key, "");
    }

    public double place(Side side) {
        return places.getOrDefault(value(side), 0.0);
    }

    /** The side's other swept values, such as "acks=1"; empty when only this key is swept. */
    public String rest(Side side) {
        return otherKeys.stream()
                .filter(side.swept()::containsKey)
                .map(other -> Sides.brief(other) + "=" + side.swept().get(other))
                .collect(Collectors.joining(", "));
    }

    /** The scores that differ only in this key, in its order. */
    public List<List<Score>> lines(List<Score> scores) {
        Map<List<Object>, List<Score>> lines = new LinkedHashMap<>();
        scores.stream()
                .filter(score -> score.side().swept().containsKey(key))
                .forEach(score -> lines.computeIfAbsent(
                                List.of(score.side().system(), rest(score.side())), line -> new ArrayList<>())
                        .add(score));
        lines.values().forEach(line -> line.sort(Comparator.comparingDouble(score -> place(score.side()))));
        return List.copyOf(lines.values());
    }
}
