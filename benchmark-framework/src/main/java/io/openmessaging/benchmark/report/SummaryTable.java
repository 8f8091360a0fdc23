package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The main figures of some runs, side by side, with the notes that are needed to read them. */
final class SummaryTable {
    private static final int MAX_COLUMNS = 4;
    private static final Set<String> PHASE_FIGURES =
            Set.of("publish.MiBps", "consume.MiBps", "publish.p99Ms", "endToEnd.p99Ms");

    private final List<RunResult> runs;
    private final List<String> names;
    private final Table table = new Table();
    private boolean hasThinFigure;
    private boolean hasLowerBound;

    SummaryTable(List<RunResult> runs) {
        this.runs = runs;
        this.names = names(runs);
    }

    /** What tells each run from the others. */
    static List<String> names(List<RunResult> runs) {
        IdentityHashMap<RunResult, String> names = new IdentityHashMap<>();
        for (Side side : Sides.of(runs, List.of())) {
            for (int i = 0; i < side.runs().size(); i++) {
                names.put(side.runs().get(i), side.name() + (side.runs().size() > 1 ? " #" + (i + 1) : ""));
            }
        }
        return runs.stream().map(run -> names.getOrDefault(run, "")).toList();
    }

    List<String> lines() {
        if (runs.size() <= MAX_COLUMNS && String.join("  ", names).length() <= 70) {
            runsAsColumns();
        } else {
            runsAsRows();
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            String missing = missing(runs.get(i));
            if (!missing.isEmpty()) {
                lines.add(names.get(i) + ": " + missing);
            }
        }
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(table.lines());
        lines.add("");
        lines.addAll(notes());
        return lines;
    }

    /** What a run did not deliver. A search overloads the system on purpose, so its trials are left out. */
    private static String missing(RunResult run) {
        Totals totals = run.totals();
        boolean searched = run.phases().stream().anyMatch(phase -> phase.is(Phase.Trait.SEARCHES));
        Map<String, Long> counts = new LinkedHashMap<>();
        counts.put("failed", searched ? Math.round(run.figure(Names.FAILED).orElse(0.0)) : totals.failed());
        counts.put("never sent", searched ? Math.round(run.figure(Names.UNSENT).orElse(0.0)) : totals.unsent());
        counts.put("lost", totals.lost());
        counts.values().removeIf(count -> count == 0);
        return counts.isEmpty()
                ? ""
                : counts.entrySet().stream()
                                .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey()))
                                .collect(Collectors.joining(", "))
                        + String.format(Locale.ROOT, "; %,d acknowledged", totals.acknowledged());
    }

    private void runsAsColumns() {
        table.add("", names.stream().map(name -> name + " ").toList());
        if (runs.stream().anyMatch(run -> run.status() != Status.COMPLETED)) {
            addRow("Status", run -> run.status() + " ");
        }
        if (runs.stream().anyMatch(run -> !run.measuredPhases().isEmpty())) {
            addRow("Target rate", SummaryTable::target);
        }
        List<Headline> figures = Headline.of(runs, false);
        figures.forEach(figure -> addRow(figure.subject() + " " + figure.unit(), run -> cell(figure, run.summary())));
        List<String> phases = runs.stream()
                .flatMap(run -> phases(run).stream())
                .map(Phase::name)
                .distinct()
                .toList();
        for (String name : phases) {
            Function<RunResult, Optional<Phase>> phase = run ->
                    phases(run).stream().filter(own -> own.name().equals(name)).findFirst();
            addRow(
                    "Phase " + name + ", seconds",
                    run -> phase.apply(run)
                                    .map(own -> Text.number(own.seconds()))
                                    .orElse(Text.ABSENT) + " ");
            for (Headline figure : figures) {
                if (PHASE_FIGURES.contains(figure.name())) {
                    addRow(
                            "  " + figure.subject() + " " + figure.unit(),
                            run -> cell(
                                    figure, phase.apply(run).map(Phase::summary).orElse(Map.of())));
                }
            }
        }
    }

    private void addRow(String heading, Function<RunResult, String> cell) {
        table.add(heading, runs.stream().map(cell).toList());
    }

    private void runsAsRows() {
        List<Headline> figures = Headline.of(runs, true);
        table.add("", after("Target ", figures, figure -> figure.subject() + " "));
        table.add("", after("rate ", figures, figure -> figure.unit() + " "));
        for (int i = 0; i < runs.size(); i++) {
            RunResult run = runs.get(i);
            table.add(
                    names.get(i) + (run.status() == Status.COMPLETED ? "" : " (" + run.status() + ")"),
                    after(target(run), figures, figure -> cell(figure, run.summary())));
            for (Phase phase : phases(run)) {
                table.add(
                        "  " + phase.name() + ", " + Text.number(phase.seconds()) + " s",
                        after("", figures, figure -> cell(figure, phase.summary())));
            }
        }
    }

    private static List<String> after(String first, List<Headline> figures, Function<Headline, String> cell) {
        return Stream.concat(Stream.of(first), figures.stream().map(cell)).toList();
    }

    /** None when the run's own figures say it all. */
    private static List<Phase> phases(RunResult run) {
        List<Phase> shown = run.phases().stream()
                .filter(phase -> phase.role() != Phase.Role.PREPARATION)
                .toList();
        return shown.size() > 1 ? shown : List.of();
    }

    /** Every cell ends in a place for the mark, so that digits stay aligned. */
    private String cell(Headline figure, Map<String, Double> summary) {
        Double value = summary.get(figure.name());
        Optional<Double> least = figure.lowerBound(summary);
        if (value == null && least.isPresent()) {
            hasLowerBound = true;
            return ">" + Text.number(least.get()) + " ";
        }
        boolean thin = value != null && figure.isThin(summary);
        hasThinFigure |= thin;
        return (value == null ? Text.ABSENT : Text.number(value)) + (thin ? "*" : " ");
    }

    private static String target(RunResult run) {
        return targetRate(run)
                        .map(first -> run.steadyTarget().isPresent() ? Text.number(first) : "varies")
                        .orElse(Yardstick.isClosedLoop(run) ? "closed loop" : Text.ABSENT)
                + " ";
    }

    private static Optional<Double> targetRate(RunResult run) {
        return run.measuredPhases().stream()
                .flatMap(phase -> Stream.ofNullable(phase.targetRate()))
                .findFirst();
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (runs.stream().anyMatch(run -> targetRate(run).isPresent())) {
            notes.add("Latencies run from the time that each message was due.");
        }
        if (runs.stream().anyMatch(Yardstick::isClosedLoop)) {
            notes.add("A closed loop has no schedule: its latencies run from the send, and hide stalls.");
        }
        if (Headline.of(runs, true).stream()
                .map(Headline::name)
                .anyMatch(name ->
                        name.startsWith(Names.SERVICE + ".") || name.startsWith(Names.END_TO_END_BY_TIMESTAMP))) {
            notes.add("'Service' and 'By timestamp' are OMB's publish and end-to-end latencies, timed from the send.");
        }
        if (hasLowerBound) {
            notes.add("> A lower bound: messages that failed, were never sent or never arrived reach this percentile.");
        }
        if (hasThinFigure) {
            notes.add("* Too few samples for this percentile; run for longer.");
        }
        if (runs.stream().anyMatch(run -> run.spec().embedded())) {
            notes.add("Embedded results measure one shared machine, not a cluster.");
        }
        runs.stream()
                .flatMap(run -> run.environment().notes().stream())
                .distinct()
                .forEach(notes::add);
        for (int i = 0; i < runs.size(); i++) {
            RunResult run = runs.get(i);
            if (run.status() != Status.COMPLETED) {
                String ending = switch (run.status()) {
                    case FAILED -> " failed";
                    case INTERRUPTED -> " was interrupted";
                    default -> " did not finish";
                };
                notes.add(names.get(i) + ending + (run.failure() == null ? "." : ": " + run.failure()));
            } else if (run.summary().isEmpty()) {
                notes.add(names.get(i) + " is empty: it holds no samples.");
            }
        }
        return notes;
    }
}
