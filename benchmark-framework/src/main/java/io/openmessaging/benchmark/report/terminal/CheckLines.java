package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.RunCheck;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks and the bottlenecks of some runs. Of many runs, one speaks for all with the same verdict. */
final class CheckLines {
    private static final int MAX_RUNS_IN_FULL = 4;

    private CheckLines() {}

    static List<String> of(List<NamedRun> runs) {
        return runs.size() > MAX_RUNS_IN_FULL && runs.stream().noneMatch(NamedRun::isTest)
                ? together(runs)
                : apart(runs);
    }

    /** The warnings and failures, each kind once. */
    static List<String> needingAction(List<NamedRun> runs) {
        return RunCheck.alike(RunCheck.of(runs)).stream()
                .filter(same -> same.get(0).check().verdict().compareTo(Check.Verdict.WARN) >= 0)
                .map(same -> runs.size() == 1 ? line(same.get(0).check()) : line(same))
                .toList();
    }

    /** The checks that could not tell. Those of a run that broke go without saying. */
    static Optional<String> unknown(List<NamedRun> runs) {
        return runs.stream()
                .filter(run -> run.result().completed())
                .flatMap(run -> run.checks(Check.Verdict.UNKNOWN).stream())
                .map(Check::name)
                .distinct()
                .reduce((first, next) -> first + ", " + next)
                .map(names -> "Could not be checked: " + names + ". The report and --details say why.");
    }

    private static String line(List<RunCheck> same) {
        RunCheck first = same.get(0);
        return line(first.check()) + " [" + first.run().name()
                + (same.size() > 1 ? ", and " + (same.size() - 1) + " more]" : "]");
    }

    private static List<String> together(List<NamedRun> runs) {
        Set<String> passed = new LinkedHashSet<>();
        List<String> others = new ArrayList<>();
        Collection<List<RunCheck>> groups = RunCheck.alike(RunCheck.of(runs));
        groups.forEach(same -> passed.add(same.get(0).check().name()));
        for (List<RunCheck> same : groups) {
            RunCheck first = same.get(0);
            if (!first.passed()) {
                passed.remove(first.check().name());
                others.add(line(same));
            }
        }
        return under(
                "Checks of " + runs.size() + " runs:",
                Stream.concat(passes(passed), others.stream()).toList());
    }

    private static List<String> apart(List<NamedRun> runs) {
        Map<List<String>, List<String>> namesByLines = runs.stream()
                .collect(Collectors.groupingBy(
                        CheckLines::lines,
                        LinkedHashMap::new,
                        Collectors.mapping(NamedRun::name, Collectors.toList())));
        List<String> all = new ArrayList<>();
        namesByLines.forEach((lines, names) -> {
            String many = names.size() + (names.size() == runs.size() ? " runs" : " runs, from " + names.get(0));
            all.addAll(under("Checks of " + (names.size() > 3 ? many : String.join("; ", names)) + ":", lines));
        });
        return all;
    }

    /** A test's checks are its result, so each gets a line. */
    private static List<String> lines(NamedRun run) {
        List<Check> brief = run.isTest() ? List.of() : run.checks(Check.Verdict.PASS);
        return Stream.concat(
                        passes(brief.stream().map(Check::name).toList()),
                        run.result().checks().stream()
                                .filter(check -> !brief.contains(check))
                                .map(CheckLines::line))
                .toList();
    }

    private static Stream<String> passes(Collection<String> names) {
        return names.isEmpty() ? Stream.empty() : Stream.of("  pass     " + String.join(", ", names));
    }

    static String line(Check check) {
        return String.format(Locale.ROOT, "  %-8s %s: %s", check.verdict(), check.name(), check.detail());
    }

    static List<String> bottlenecks(List<NamedRun> runs) {
        Map<List<Object>, List<String>> alike = new LinkedHashMap<>();
        for (NamedRun run : runs) {
            run.bottlenecks().forEach((phase, found) -> {
                String where = Text.joined(
                        runs.size() > 1 ? run.name() : "",
                        run.result().measuredPhases().size() > 1 ? phase.name() : "");
                alike.computeIfAbsent(
                                List.of(phase.name(), runs.size() > MAX_RUNS_IN_FULL ? found.limits() : run.id()),
                                unused -> new ArrayList<>())
                        .add("  " + (where.isEmpty() ? "" : where + ": ") + found.detail());
            });
        }
        return under(
                "Bottleneck:",
                alike.values().stream()
                        .map(same -> same.get(0)
                                + (same.size() > 1 ? " [and " + (same.size() - 1) + " more with this verdict]" : ""))
                        .toList());
    }

    private static List<String> under(String heading, List<String> lines) {
        return lines.isEmpty()
                ? lines
                : Stream.concat(Stream.of("", heading), lines.stream()).toList();
    }
}
