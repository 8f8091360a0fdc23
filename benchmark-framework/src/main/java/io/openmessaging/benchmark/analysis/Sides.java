package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.secret.Fingerprints;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.study.FlatSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Groups runs into sides. Runs with different settings are never pooled, and those of different commands only when asked. */
public final class Sides {
    /** In place of a label: pools all the runs of a driver that have the same settings. */
    public static final String BY_DRIVER = "driver";

    private static final String STARTED = "started";
    private static final Pattern ADDRESS = Pattern.compile(".*\\.(servers|endpoint|bucket|jmx)");
    private static final int MAX_SETTINGS_IN_NAME = 2;

    private Sides() {}

    /**
     * In the order of each side's first run.
     *
     * @param byLabels the labels that tell systems apart; with none given, every label, address and command does
     */
    public static List<Side> of(List<RunResult> runs, List<String> byLabels) {
        Map<Identity, List<RunResult>> groups = new LinkedHashMap<>();
        for (RunResult run : runs) {
            groups.computeIfAbsent(Identity.of(run.spec(), byLabels), unused -> new ArrayList<>())
                    .add(run);
        }
        return named(byLabels.isEmpty() ? splitByCommand(groups) : groups);
    }

    /** Anything may have changed between two commands. Their sides are told apart by a label of when they started. */
    private static Map<Identity, List<RunResult>> splitByCommand(Map<Identity, List<RunResult>> groups) {
        Map<String, String> starts = starts(groups.values().stream().flatMap(List::stream));
        Map<Identity, List<RunResult>> split = new LinkedHashMap<>();
        groups.forEach((identity, members) -> {
            Map<String, List<RunResult>> commands = byCommand(members.stream());
            commands.forEach((command, own) -> split.put(
                    commands.size() == 1 ? identity : identity.labelled(STARTED, starts.getOrDefault(command, "")),
                    own));
        });
        return split;
    }

    /** A different text for each command. */
    private static Map<String, String> starts(Stream<RunResult> runs) {
        Set<String> taken = new HashSet<>();
        Map<String, String> starts = new HashMap<>();
        byCommand(runs)
                .forEach((command, own) -> starts.put(
                        command,
                        unique(
                                Collections.min(
                                        own.stream().map(RunResult::startedAt).toList()),
                                taken)));
        return starts;
    }

    private static Map<String, List<RunResult>> byCommand(Stream<RunResult> runs) {
        return runs.collect(
                Collectors.groupingBy(run -> run.spec().placement().study(), LinkedHashMap::new, Collectors.toList()));
    }

    private static List<Side> named(Map<Identity, List<RunResult>> groups) {
        List<Identity> all = List.copyOf(groups.keySet());
        Map<String, List<Identity>> namesakes = all.stream().collect(Collectors.groupingBy(side -> name(side, all)));
        Set<String> taken = new HashSet<>();
        List<Side> sides = new ArrayList<>();
        groups.forEach((identity, members) -> {
            String plain = name(identity, all);
            String name = plain + settingsApart(identity, namesakes.getOrDefault(plain, List.of()));
            sides.add(new Side(unique(name, taken), List.copyOf(members), identity.labels()));
        });
        return sides;
    }

    private static String unique(String name, Set<String> taken) {
        String unique = name;
        for (int number = 2; !taken.add(unique); number++) {
            unique = name + " (" + number + ")";
        }
        return unique;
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

    /** A key without the part that only says where in the driver file it stands. */
    public static String brief(String key) {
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
        Identity labelled(String key, String value) {
            Map<String, String> more = new TreeMap<>(labels);
            more.merge(key, value, (own, added) -> own + " " + added);
            return new Identity(variant, workload, inPart, swept, more, settings);
        }

        static Identity of(SavedSpec spec, List<String> byLabels) {
            Map<String, String> labels = new TreeMap<>(spec.labels());
            Map<String, String> settings = FlatSettings.of(spec);
            Stream.of(labels, settings)
                    .forEach(all -> all.replaceAll((key, value) -> Fingerprints.withoutCredentials(value)));
            // It tells of no system, and must keep the run apart whatever the labels asked for.
            Optional.ofNullable(labels.remove(SavedSpec.STEERED))
                    .ifPresent(started -> settings.put(SavedSpec.STEERED, started));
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
