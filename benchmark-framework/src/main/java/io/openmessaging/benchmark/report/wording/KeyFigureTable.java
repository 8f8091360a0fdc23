package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.analysis.answer.KeyFigures;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The figures that bear on an answer, a row for each side, and for each of a lone side's streams and steps. */
public record KeyFigureTable(List<Metric> figures, Map<String, List<String>> rows, List<String> notes) {
    private static final int MAX_ROWS = 12;

    /** Empty for several workloads, whose answers hold their figures, and for a test. Of many sides, the best. */
    public static Optional<KeyFigureTable> of(Findings findings, Answer answer) {
        if (findings.workloads().size() != 1 || findings.runs().get(0).isTest() || answer.isOfFaultsAlone()) {
            return Optional.empty();
        }
        WorkloadFindings workload = findings.workloads().get(0);
        Set<String> streams = workload.sides().size() == 1
                ? workload.sides().get(0).spec().resolved().streams().keySet()
                : Set.of();
        // A stream's figure is in the stream's own row.
        List<Metric> figures = KeyFigures.of(findings, workload).stream()
                .map(Metric::name)
                .map(name -> streams.stream().anyMatch(stream -> name.endsWith("@" + stream))
                        ? Declarations.withoutSource(name)
                        : name)
                .distinct()
                .map(findings::metric)
                .toList();
        List<Side> bearing = workload.sides().stream()
                .filter(side ->
                        answer.runs().stream().anyMatch(run -> run.side().name().equals(side.name())))
                .toList();
        List<Side> sides = bearing.size() <= MAX_ROWS
                ? bearing
                : workload.scores(workload.judged()).stream()
                        .filter(Score::isValid)
                        .sorted(Score.BEST_FIRST)
                        .limit(MAX_ROWS)
                        .map(Score::side)
                        .toList();
        Set<String> notes = new TreeSet<>();
        Map<String, List<String>> rows = new LinkedHashMap<>();
        for (Side side : sides) {
            String mark = findings.runs(side).stream().allMatch(NamedRun::isValid) ? "" : " (not valid)";
            rows.put(
                    side.name() + mark,
                    figures.stream().map(figure -> cell(side, figure, notes)).toList());
            streams.stream()
                    .limit(MAX_ROWS)
                    .forEach(stream -> rows.put(
                            "  " + stream,
                            figures.stream()
                                    .map(figure -> cell(side, figure.at(stream), notes))
                                    .toList()));
        }
        if (workload.sides().size() == 1
                && findings.runs().size() == 1
                && findings.runs().get(0).isValid()) {
            addSteps(findings.runs().get(0).result(), figures, rows, notes);
        }
        if (sides.size() < bearing.size()) {
            notes.add("The first " + sides.size() + " of " + workload.sides().size() + " by "
                    + workload.judged().words() + ".");
        }
        return figures.isEmpty() || rows.isEmpty()
                ? Optional.empty()
                : Optional.of(new KeyFigureTable(figures, rows, List.copyOf(notes)));
    }

    /** A figure over several rates describes none of them. Many steps are a shape of traffic, and not a question each. */
    private static void addSteps(
            RunResult run, List<Metric> figures, Map<String, List<String>> rows, Set<String> notes) {
        List<Phase> steps = run.measuredPhases();
        if (!run.has(Phase.Trait.SCHEDULED)
                || (steps.size() > MAX_ROWS && !run.spec().wasSteered())) {
            return;
        }
        FigureText text = new FigureText(">");
        steps.forEach(step -> rows.put(
                "  " + step.name() + ", target " + Text.number(step.targetRate()),
                figures.stream()
                        .map(figure -> text.cell(figure.name(), step.summary()))
                        .toList()));
        notes.addAll(text.notes());
    }

    /** The mean over the side's runs. A mean of only those runs that have a value would flatter it. */
    private static String cell(Side side, Metric figure, Set<String> notes) {
        FigureText text = new FigureText(">");
        List<RunResult> completed =
                side.runs().stream().filter(RunResult::completed).toList();
        Optional<String> bound = completed.stream()
                .filter(run -> run.figure(Figures.atLeast(figure.name())).isPresent())
                .findFirst()
                .map(run -> text.cell(figure.name(), run.summary()));
        notes.addAll(text.notes());
        if (bound.isPresent() || side.runsWith(figure.name()).size() < Math.max(1, completed.size())) {
            return bound.orElse(Text.ABSENT);
        }
        boolean thin = completed.stream().anyMatch(run -> Figures.isThin(figure.name(), run.summary()));
        if (thin) {
            notes.add(FigureText.THIN_NOTE);
        }
        return Numbers.number(Estimate.of(side, figure.name()).orElseThrow().mean())
                + (thin ? FigureText.THIN_MARK : "");
    }
}
