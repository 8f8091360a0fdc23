package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Price;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A setting in which two sides differ, under the key that {@code --set} takes. It is null where it is not set. */
public record Difference(
        String key, @Nullable String baseline, @Nullable String candidate) {
    public static List<Difference> between(SavedSpec baseline, SavedSpec candidate) {
        Map<String, String> before = settings(baseline);
        Map<String, String> after = settings(candidate);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> new Difference(key, before.get(key), after.get(key)))
                .toList();
    }

    /** Every setting that can change a result, flat. Names cannot. */
    static Map<String, String> settings(SavedSpec spec) {
        Map<String, String> flat = new TreeMap<>();
        flatten("", spec.workload().without("name").without(Price.KEY), flat);
        flatten("driver.", spec.driver().without("name"), flat);
        if (spec.embedded()) {
            flat.put("embedded", "true");
        }
        return flat;
    }

    private static void flatten(String prefix, Settings section, Map<String, String> flat) {
        section.asMap().forEach((key, value) -> {
            if (value instanceof Map) {
                flatten(prefix + key + ".", section.section(key), flat);
            } else if (key.endsWith("Config")) {
                section.properties(key).forEach((property, text) -> flat.put(prefix + key + "." + property, text));
            } else {
                flat.put(prefix + key, value.toString());
            }
        });
    }

    public String describe() {
        return key + ": " + Objects.requireNonNullElse(baseline, "not set") + " -> "
                + Objects.requireNonNullElse(candidate, "not set");
    }
}
