package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The main figures of some runs, side by side, with the notes that are needed to read them. */
final class SummaryTable {
    private static final int MAX_COLUMNS = 4;
    private static final Set<String> PHASE_FIGURES = Set.of(
            Names.PUBLISH_MIBPS,
            Names.CONSUME_MIBPS,
            Statistic.P99.of(Names.PUBLISH),
            Statistic.P99.of(Names.END_TO_END));

    private final List<NamedRun> runs;
    private final MainFigures figures;
    private final TextTable table = new TextTable();
    private final FigureText cells = new FigureText(">");

    /** A figure, and its heading in two parts. */
    private record Heading(String name, String subject, String unit) {}

    SummaryTable(Findings findings) {
        runs = findings.runs();
        figures = findings.figures();
    }

    List<String> lines() {
        List<String> names = runs.stream().map(NamedRun::name).toList();
        if (runs.size() <= MAX_COLUMNS && String.join("  ", names).length() <= 70) {
            runsAsColumns();
        } else {
            runsAsRows();
        }
        List<String> lines = new ArrayList<>();
        runs.forEach(run -> missing(run.result()).ifPresent(counts -> lines.add(run.name() + ": " + counts)));
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(table.lines());
        lines.add("");
        lines.addAll(notes());
        return lines;
    }

    /** Those that at least one of the runs has. A brief list fits across a screen. */
    private List<Heading> headings(boolean brief) {
        List<Heading> all = new ArrayList<>(List.of(heading(Names.MAX_RATE)));
        for (String counter : figures.activities()) {
            if (!brief || !counter.equals(Names.RECEIVED)) {
                all.add(heading(Statistic.RATE.of(counter)));
            }
            all.add(heading(Statistic.THROUGHPUT.of(counter)));
        }
        List<Statistic> points = List.of(Statistic.P50, Statistic.P99, Statistic.P999, Statistic.SLOWEST);
        for (String latency : figures.latencies()) {
            for (Statistic point : brief ? points.subList(0, 2) : points) {

                all.add(new Heading(point.of(latency), heading(latency).subject(), point.label() + " ms"));
            }
        }
        figures.others().stream()
                .filter(name -> !brief || name.equals(Names.RECOVERY))
                .forEach(name -> all.add(heading(name)));
        all.addAll(List.of(heading(Names.MESSAGES_PER_CENT), heading(Names.COST_PER_TIB)));
        all.removeIf(figure -> !figures.has(figure.name()));
        return all;
    }

    /** Shortened by the words that its unit already says. */
    private Heading heading(String figure) {
        Metric metric = figures.metric(figure);
        return new Heading(
                figure,
                FigureText.title(metric).replaceFirst(" latency| (rate|throughput)$", ""),
                metric.unit().replace("messages/", "msg/").replace("operations/", "ops/"));
    }

    /** What a run did not deliver. A search overloads the system on purpose, so its trials are left out. */
    private static Optional<String> missing(RunResult run) {
        Totals totals = run.totals();
        boolean searched = run.has(Phase.Trait.SEARCHES);
        Map<String, Long> counts = new LinkedHashMap<>();
        counts.put("failed", searched ? Math.round(run.figure(Names.FAILED).orElse(0.0)) : totals.failed());
        counts.put("never sent", searched ? Math.round(run.figure(Names.UNSENT).orElse(0.0)) : totals.unsent());
        counts.put("lost", totals.lost());
        counts.values().removeIf(count -> count == 0);
        return counts.entrySet().stream()
                .map(count -> Numbers.count(count.getValue()) + " " + count.getKey())
                .reduce((first, next) -> first + ", " + next)
                .map(text -> text + "; " + Numbers.count(totals.acknowledged()) + " acknowledged");
    }

    private void runsAsColumns() {
        table.add("", runs.stream().map(run -> run.name() + " ").toList());
        if (figures.runs().stream().anyMatch(run -> !run.completed())) {
            addRow("Status", run -> run.status() + " ");
        }
        if (figures.runs().stream().anyMatch(run -> !run.measuredPhases().isEmpty())) {
            addRow("Target rate", SummaryTable::target);
        }
        List<Heading> shown = headings(false);
        shown.forEach(figure -> addRow(figure.subject() + " " + figure.unit(), run -> cell(figure, run.summary())));
        List<String> phases = figures.runs().stream()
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
                                    .map(own -> Numbers.number(own.seconds()))
                                    .orElse(Text.ABSENT) + " ");
            for (Heading figure : shown) {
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
        table.add(heading, figures.runs().stream().map(cell).toList());
    }

    private void runsAsRows() {
        List<Heading> shown = headings(true);
        table.add("", after("Target ", shown, figure -> figure.subject() + " "));
        table.add("", after("rate ", shown, figure -> figure.unit() + " "));
        for (NamedRun named : runs) {
            RunResult run = named.result();
            table.add(
                    named.name() + (run.completed() ? "" : " (" + run.status() + ")"),
                    after(target(run), shown, figure -> cell(figure, run.summary())));
            for (Phase phase : phases(run)) {
                table.add(
                        "  " + phase.name() + ", " + Numbers.number(phase.seconds()) + " s",
                        after("", shown, figure -> cell(figure, phase.summary())));
            }
        }
    }

    private static List<String> after(String first, List<Heading> figures, Function<Heading, String> cell) {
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
    private String cell(Heading figure, Map<String, Double> summary) {
        String text = cells.cell(figure.name(), summary);
        return text.endsWith(FigureText.THIN_MARK) ? text : text + " ";
    }

    private static String target(RunResult run) {
        String none = run.closedLoop() ? "closed loop" : Text.ABSENT;
        return run.steadyTarget().map(Numbers::number).orElse(isScheduled(run) ? "varies" : none) + " ";
    }

    private static boolean isScheduled(RunResult run) {
        return run.measuredPhases().stream().anyMatch(phase -> phase.targetRate() != null);
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (figures.runs().stream().anyMatch(SummaryTable::isScheduled)) {
            notes.add("Latencies run from the time that each message was due.");
        }
        notes.addAll(cells.notes());
        notes.addAll(RunText.methodNotes(runs));
        for (NamedRun run : runs) {
            RunResult result = run.result();
            // A failed check speaks for itself, further down.
            if (!result.completed() || result.summary().isEmpty()) {
                notes.add(RunText.breakdown(run));
            }
        }
        return notes;
    }
}
