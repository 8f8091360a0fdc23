package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.config.secret.Fingerprints;
import io.openmessaging.benchmark.loader.DriverBuild;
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
    /** First comes the driver's build, where one class ran from different jars. Earlier results do not record it. */
    public static List<Difference> between(Side baseline, Side candidate) {
        List<Difference> settings = between(baseline.spec(), candidate.spec());
        String before = String.join(" and ", buildsOf(baseline));
        String after = String.join(" and ", buildsOf(candidate));
        boolean oneClass = baseline.spec()
                .driver()
                .text("driverClass")
                .equals(candidate.spec().driver().text("driverClass"));
        return !oneClass || before.isEmpty() || after.isEmpty() || before.equals(after)
                ? settings
                : Stream.concat(Stream.of(new Difference(DriverBuild.FACTS, before, after)), settings.stream())
                        .toList();
    }

    static List<String> buildsOf(Side side) {
        return side.runs().stream()
                .map(run -> run.environment().facts().getOrDefault(DriverBuild.FACTS, Map.of()))
                .flatMap(facts -> Stream.ofNullable(facts.get(DriverBuild.ID)))
                .distinct()
                .sorted()
                .toList();
    }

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
