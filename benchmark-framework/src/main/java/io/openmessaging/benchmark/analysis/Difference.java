package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.config.Fingerprints;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.study.FlatSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A setting in which two sides differ, under the key that {@code --set} takes. It is null where it is not set. */
public record Difference(
        String key, @Nullable String baseline, @Nullable String candidate) {
    public static List<Difference> between(SavedSpec baseline, SavedSpec candidate) {
        Map<String, String> before = FlatSettings.of(baseline);
        Map<String, String> after = FlatSettings.of(candidate);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .filter(key -> !before.containsKey(key)
                        || !after.containsKey(key)
                        || Fingerprints.differ(before.get(key), after.get(key)))
                .map(key -> new Difference(key, before.get(key), after.get(key)))
                .toList();
    }

    public String describe() {
        return key + ": " + Objects.requireNonNullElse(baseline, "not set") + " -> "
                + Objects.requireNonNullElse(candidate, "not set");
    }
}
