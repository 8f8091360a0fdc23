package io.openmessaging.benchmark.analysis.trend;

import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The trend of each figure of each configuration that is still being run. A night is one command's runs.
 *
 * @param latest each such configuration's latest side, whose objectives must be met too
 */
public record Trends(List<Trend> trends, List<Side> latest, List<Gap> gaps, int nights) {
    /** Runs that were due and are not there. They may be the ones that hung. */
    public record Gap(String configuration, String reason) {}

    /** The folder is that of a run's results, and names its night. */
    public static Trends of(List<RunResult> runs, Function<RunResult, String> folder, List<Tolerance> tolerances) {
        Map<String, List<RunResult>> nights = nights(runs, folder);
        Map<Object, List<Side>> series = new LinkedHashMap<>();
        nights.forEach((name, own) -> {
            for (Side side : Sides.of(withoutLosers(own), List.of(Sides.BY_DRIVER))) {
                series.computeIfAbsent(configuration(side), unused -> new ArrayList<>())
                        .add(new Side(name, side.runs(), side.labels()));
            }
        });
        List<String> names = List.copyOf(nights.keySet());
        List<RunResult> current = new ArrayList<>();
        List<Gap> gaps = new ArrayList<>();
        for (List<Side> history : series.values()) {
            Side last = history.get(history.size() - 1);
            int age = names.size() - 1 - names.indexOf(last.name());
            int period = period(history, names);
            if (age == 0 || age < period) {
                current.addAll(last.runs());
            } else if (age == period) {
                gaps.add(new Gap(
                        String.join(
                                ", ",
                                Stream.concat(
                                                Stream.of(last.variant(), last.workload()),
                                                last.swept().entrySet().stream().map(Object::toString))
                                        .toList()),
                        "it was due again, and last ran in " + last.name()));
            }
        }
        List<Side> latest = Sides.of(current, List.of(Sides.BY_DRIVER));
        latest.forEach(side -> RegressionGate.unfinished(side).ifPresent(why -> gaps.add(new Gap(side.name(), why))));
        Function<Side, List<Tolerance>> applying = side -> Tolerance.applying(
                tolerances,
                Objects.requireNonNull(series.get(configuration(side))).stream()
                        .flatMap(night -> night.runs().stream())
                        .toList());
        int count = latest.stream().map(applying).mapToInt(List::size).sum();
        List<Trend> trends = new ArrayList<>();
        for (Side side : latest) {
            List<Side> history = Objects.requireNonNull(series.get(configuration(side)));
            applying.apply(side).forEach(tolerance -> trends.add(Trend.of(side.name(), history, tolerance, count)));
        }
        Stream<RunResult> ofChoices = Objects.requireNonNull(nights.get(names.get(names.size() - 1))).stream()
                .filter(Choice::covers);
        List<RunResult> held = Stream.concat(current.stream().filter(run -> !Choice.covers(run)), ofChoices)
                .toList();
        return new Trends(trends, Sides.of(held, List.of(Sides.BY_DRIVER)), gaps, nights.size());
    }

    /** The points that lose a choice miss and saturate by design. */
    private static List<RunResult> withoutLosers(List<RunResult> runs) {
        return Stream.concat(
                        runs.stream().filter(run -> !Choice.covers(run)),
                        Choice.allOf(runs).stream()
                                .flatMap(choice -> choice.winner().stream())
                                .flatMap(winner -> winner.runs().stream()))
                .toList();
    }

    /** Several commands may take turns in one folder: after how many a configuration usually runs again. 0 if it never has. */
    private static int period(List<Side> history, List<String> nights) {
        int[] steps = IntStream.range(1, history.size())
                .map(i -> nights.indexOf(history.get(i).name())
                        - nights.indexOf(history.get(i - 1).name()))
                .sorted()
                .toArray();
        return steps.length == 0 ? 0 : steps[steps.length / 2];
    }

    /** Settings may change from night to night, and be the cause that is looked for. */
    private static Object configuration(Side side) {
        return List.of(side.variant(), side.workload(), side.swept());
    }

    /** In order of their first runs. OMB's results have no time, and keep the order of their folders. */
    private static Map<String, List<RunResult>> nights(List<RunResult> runs, Function<RunResult, String> folder) {
        Collection<List<RunResult>> commands = runs.stream()
                .sorted(Comparator.comparing(RunResult::startedAt))
                .collect(Collectors.groupingBy(run -> run.placement().study(), LinkedHashMap::new, Collectors.toList()))
                .values();
        Map<String, Long> sharing = commands.stream()
                .collect(Collectors.groupingBy(own -> folder.apply(own.get(0)), Collectors.counting()));
        Map<String, List<RunResult>> nights = new LinkedHashMap<>();
        for (List<RunResult> own : commands) {
            String name = folder.apply(own.get(0));
            boolean shared = sharing.getOrDefault(name, 0L) > 1;
            nights.put(shared || name.isEmpty() ? (name + " #" + (nights.size() + 1)).strip() : name, own);
        }
        return nights;
    }
}
