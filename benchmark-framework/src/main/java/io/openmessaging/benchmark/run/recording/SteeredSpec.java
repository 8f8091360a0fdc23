package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a steered run is saved as: a workload of its own, with the command that plays it again. */
final class SteeredSpec {

    private static final String SCHEDULE = MessagingKeys.RATE_SCHEDULE.name();

    private SteeredSpec() {}

    static SavedSpec of(SavedSpec before, Workload workload, String startedAt) {
        Map<String, String> labels = new LinkedHashMap<>(before.labels());
        labels.put(SavedSpec.STEERED, startedAt);
        Placement place = before.placement();
        // Runs of different workloads share no ranking, curve or comparison.
        String name = place.workload() + (before.wasSteered() ? "" : " (run " + place.number() + ", steered)");
        return new SavedSpec(
                Workload.saved(workload.keys()),
                before.driver(),
                labels,
                before.seed(),
                before.embedded(),
                new Placement(
                        place.study(),
                        place.number(),
                        place.variant(),
                        name,
                        place.swept(),
                        place.repeat(),
                        place.aim()),
                command(before, workload));
    }

    private static List<String> command(SavedSpec before, Workload workload) {
        List<String> words = new ArrayList<>(before.command());
        Duration duration = workload.messaging().duration();
        if (!duration.equals(before.resolved().messaging().duration())) {
            replace(words, MessagingKeys.TEST_DURATION.name(), Quantities.format(duration));
        }
        List<Settings> schedule = workload.keys().sections(SCHEDULE);
        if (!schedule.equals(before.workload().sections(SCHEDULE))) {
            replace(
                    words,
                    SCHEDULE,
                    schedule.stream().map(entry -> flow(entry.asMap())).collect(Collectors.joining(", ", "[", "]")));
        }
        return List.copyOf(words);
    }

    /** A plain {@code --set} would lose to a variant, and by ending a sweep would give a study's runs other numbers. */
    private static void replace(List<String> words, String key, String value) {
        for (int i = words.size() - 2; i >= 0; i--) {
            if (words.get(i).equals(SavedSpec.AS_STEERED) && words.get(i + 1).startsWith(key + "=")) {
                words.subList(i, i + 2).clear();
            }
        }
        words.addAll(List.of(SavedSpec.AS_STEERED, key + "=" + value));
    }

    /** One line of YAML. No name or value of a schedule needs quotes. */
    private static String flow(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return value instanceof Double number ? Numbers.exact(number) : String.valueOf(value);
    }
}
