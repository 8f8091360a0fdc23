package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.text.Quantities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The sides of one workload, laid out along one swept key. */
final class Sweep {
    private static final double LOG_SPREAD = 8;
    private static final List<ToDoubleFunction<String>> READERS = List.of(
            text -> Quantities.number(text).doubleValue(),
            text -> (double) Quantities.bytes(text.replaceFirst("/s$", "")),
            text -> (double) Quantities.duration(text).toMillis());

    private final String key;
    private final List<Side> sides;
    private final List<String> otherKeys;
    private final Map<String, Double> places = new LinkedHashMap<>();
    private final boolean numeric;

    private Sweep(String key, List<Side> sides, List<String> otherKeys) {
        this.key = key;
        this.sides =
                sides.stream().filter(side -> side.swept().containsKey(key)).toList();
        this.otherKeys = otherKeys;
        List<String> values = this.sides.stream().map(this::value).distinct().toList();
        Optional<double[]> numbers = READERS.stream()
                .flatMap(reader -> read(values, reader).stream())
                .findFirst();
        numeric = numbers.isPresent();
        for (int i = 0; i < values.size(); i++) {
            places.put(values.get(i), numbers.isPresent() ? numbers.get()[i] : i);
        }
    }

    /** One for each key that varies, those with the most values first. Keys that move together count as one. */
    static List<Sweep> of(List<Side> sides) {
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
                .map(key -> new Sweep(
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

    private static Optional<double[]> read(List<String> values, ToDoubleFunction<String> reader) {
        try {
            return Optional.of(values.stream().mapToDouble(reader).toArray());
        } catch (IllegalArgumentException notOfThisKind) {
            return Optional.empty();
        }
    }

    String name() {
        return Words.key(key);
    }

    List<Side> sides() {
        return sides;
    }

    boolean isNumeric() {
        return numeric;
    }

    String value(Side side) {
        return side.swept().getOrDefault(key, "");
    }

    double place(Side side) {
        return places.getOrDefault(value(side), 0.0);
    }

    /** The side's other swept values, such as "acks=1"; empty when only this key is swept. */
    String rest(Side side) {
        return otherKeys.stream()
                .filter(side.swept()::containsKey)
                .map(other -> Words.key(other) + "=" + side.swept().get(other))
                .collect(Collectors.joining(", "));
    }

    /** The scores that differ only in this key, in its order. */
    List<List<Score>> lines(Measure measure) {
        Map<List<Object>, List<Score>> lines = new LinkedHashMap<>();
        Score.of(sides, measure)
                .forEach(score -> lines.computeIfAbsent(
                                List.of(score.side().variant(), score.side().labels(), rest(score.side())),
                                line -> new ArrayList<>())
                        .add(score));
        lines.values().forEach(line -> line.sort(Comparator.comparingDouble(score -> place(score.side()))));
        return List.copyOf(lines.values());
    }

    /** Logarithmic where the values grow by factors, as 1, 2, 4, 8 do, and not by steps. */
    Chart.Axis axis() {
        double[] sorted = places.values().stream()
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
        int last = sorted.length - 1;
        boolean log = numeric
                && last > 1
                && sorted[0] > 0
                && sorted[last] / sorted[0] >= LOG_SPREAD
                && sorted[last] - sorted[last - 1] > 3 * (sorted[1] - sorted[0]);
        List<Chart.Tick> ticks = places.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(value -> new Chart.Tick(value.getValue(), value.getKey()))
                .toList();
        return new Chart.Axis(name(), log ? "log scale" : "", log ? "log" : "linear", ticks);
    }
}
