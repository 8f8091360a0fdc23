package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Groups runs into sides. Runs with different settings are never pooled, whatever their names say. */
public final class Sides {
    private static final Pattern ADDRESS = Pattern.compile(".*\\.(bootstrap\\.servers|endpoint|bucket|jmx)");
    private static final List<String> NO_SUCH_LABEL = List.of("");
    private static final int MAX_SETTINGS_IN_NAME = 2;

    private Sides() {}

    /**
     * In the order of each side's first run.
     *
     * @param byLabels the labels that tell systems apart; with none given, every label and address does
     */
    public static List<Side> of(List<RunResult> runs, List<String> byLabels) {
        Map<Identity, List<RunResult>> groups = new LinkedHashMap<>();
        for (RunResult run : runs) {
            groups.computeIfAbsent(Identity.of(run.spec(), byLabels), unused -> new ArrayList<>())
                    .add(run);
        }
        List<Identity> all = List.copyOf(groups.keySet());
        Map<String, List<Identity>> namesakes = all.stream().collect(Collectors.groupingBy(side -> name(side, all)));
        Set<String> taken = new HashSet<>();
        List<Side> sides = new ArrayList<>();
        groups.forEach((identity, members) -> {
            String plain = name(identity, all);
            String name = plain + settingsApart(identity, namesakes.getOrDefault(plain, List.of()));
            String unique = name;
            for (int number = 2; !taken.add(unique); number++) {
                unique = name + " (" + number + ")";
            }
            sides.add(new Side(unique, List.copyOf(members), identity.labels()));
        });
        return sides;
    }

    /** As {@link #of}, for runs that the user says are of one system, whatever their labels and addresses. */
    public static List<Side> ofOneSystem(List<RunResult> runs) {
        return of(runs, NO_SUCH_LABEL);
    }

    private static String name(Identity side, List<Identity> all) {
        List<String> parts = new ArrayList<>();
        // A study's parts stand apart, so a system is named only where its part has several.
        List<Identity> rivals = side.inPart()
                ? all.stream()
                        .filter(other -> other.workload().equals(side.workload()))
                        .toList()
                : all;
        if (varies(rivals, Identity::variant)) {
            parts.add(side.variant());
        }
        if (varies(all, Identity::workload)) {
            parts.add(side.inPart() ? 0 : parts.size(), side.workload());
        }
        side.labels().forEach((key, value) -> {
            if (varies(all, other -> other.labels().getOrDefault(key, ""))) {
                parts.add(key + "=" + value);
            }
        });
        side.swept().forEach((key, value) -> parts.add(brief(key) + "=" + value));
        return parts.isEmpty() ? side.variant() : String.join(", ", parts);
    }

    private static String settingsApart(Identity side, List<Identity> namesakes) {
        List<String> apart = side.settings().entrySet().stream()
                .filter(setting -> varies(namesakes, other -> other.settings().getOrDefault(setting.getKey(), "")))
                .map(setting -> ", " + brief(setting.getKey()) + "=" + setting.getValue())
                .toList();
        return apart.size() > MAX_SETTINGS_IN_NAME ? "" : String.join("", apart);
    }

    private static String brief(String key) {
        return key.replaceFirst("^driver\\.(\\w+Config\\.)?", "");
    }

    private static boolean varies(List<Identity> all, Function<Identity, String> part) {
        String first = part.apply(all.get(0));
        return all.stream().anyMatch(side -> !part.apply(side).equals(first));
    }

    private record Identity(
            String variant,
            String workload,
            boolean inPart,
            Map<String, String> swept,
            Map<String, String> labels,
            Map<String, String> settings) {
        static Identity of(SavedSpec spec, List<String> byLabels) {
            Map<String, String> labels = new TreeMap<>(spec.labels());
            Map<String, String> settings = Difference.settings(spec);
            if (!byLabels.isEmpty()) {
                labels.keySet().retainAll(byLabels);
                settings.keySet().removeIf(ADDRESS.asMatchPredicate());
            }
            Placement place = spec.placement();
            return new Identity(
                    place.variant(), place.workload(), !place.aim().part().isEmpty(), place.swept(), labels, settings);
        }
    }
}
