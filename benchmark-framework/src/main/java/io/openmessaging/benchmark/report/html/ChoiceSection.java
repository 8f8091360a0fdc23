package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.choice.Frontier;
import io.openmessaging.benchmark.analysis.choice.PointOutcome;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What became of each point of a sweep with a goal, and the trade-off among those that qualify. */
final class ChoiceSection {
    /** A bound beyond this multiple of the highest point would squeeze the points into one. */
    private static final double FAR_OFF = 10;

    private ChoiceSection() {}

    static List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        for (Choice choice : Choice.of(findings)) {
            Frontier frontier = Frontier.of(choice);
            List<Block> charts = frontier.figures().stream()
                    .skip(1)
                    .<Block>map(figure -> chart(frontier, frontier.figures().get(0), figure))
                    .toList();
            if (frontier.points().size() > 1 && !charts.isEmpty()) {
                blocks.add(new Block.Grid(charts));
            }
            blocks.add(table(frontier).titled(findings.isMixed() ? choice.workload() : null));
            blocks.add(
                    Block.note(
                            "This took " + Text.count(choice.runs().size(), "run")
                                    + (choice.runs().size() < choice.fullGrid()
                                            ? ", where the full grid has " + choice.fullGrid()
                                            : "")
                                    + ". The chosen point's reason quotes its fresh runs alone; the other figures here are over a point's runs, less any that are in doubt where it has others."));
        }
        return blocks;
    }

    private static Columns<PointOutcome> table(Frontier frontier) {
        Choice choice = frontier.choice();
        List<PointOutcome> unbeaten = frontier.figures().size() > 1 ? frontier.unbeaten(frontier.figures()) : List.of();
        Columns<PointOutcome> table = new Columns<>(choice.points())
                .add("Point", point -> {
                    Cell name = Cell.of(ChoiceText.name(choice, point));
                    return unbeaten.contains(point) ? name.with("On the frontier") : name;
                })
                .add("Standing", ChoiceSection::standing)
                .text("Why", point -> Text.capitalised(ChoiceText.reason(choice, point)));
        for (Goal.Figure figure : choice.goal().frontier()) {
            table.number(
                    FigureText.heading(choice.metric(figure.name())) + inCase(figure),
                    point -> Text.number(point.mean(figure).orElse(null)));
        }
        return table.count("Runs", point -> (long) point.runs().size());
    }

    private static Cell standing(PointOutcome point) {
        String word = point.standing().toString();
        return switch (point.standing()) {
            case CHOSEN, TIED -> Cell.verdict(Check.Verdict.PASS, word);
            case MISSED -> Cell.verdict(Check.Verdict.FAIL, word);
            case UNDECIDED, UNFINISHED -> Cell.verdict(Check.Verdict.UNKNOWN, word);
            case WORSE, OUTRANKED -> Cell.of(word);
        };
    }

    private static Chart chart(Frontier frontier, Goal.Figure x, Goal.Figure y) {
        Choice choice = frontier.choice();
        Metric across = choice.metric(x.name());
        Metric up = choice.metric(y.name());
        List<PointOutcome> edge = frontier.unbeaten(List.of(x, y));
        Chart.Line line = new Chart.Line(
                "Frontier",
                0,
                0,
                edge.stream()
                        .map(point -> dot(choice, point, x, y, false))
                        .sorted(Comparator.comparingDouble(Chart.Point::x))
                        .toList());
        List<Chart.Line> lines = new ArrayList<>(List.of(line));
        Stream.concat(choice.winner().stream(), frontier.points().stream().filter(point -> !edge.contains(point)))
                .distinct()
                .forEach(point -> {
                    boolean chosen = point.standing() == PointOutcome.Standing.CHOSEN;
                    lines.add(new Chart.Line(
                            chosen ? "Chosen" : "Beaten",
                            chosen ? 1 : 2,
                            0,
                            List.of(dot(choice, point, x, y, !chosen))));
                });
        return Chart.lines(
                FigureText.title(up) + inCase(y) + ", against " + across.words() + inCase(x),
                new Chart.Axis(FigureText.title(across), across.unit(), "linear", List.of()),
                up.unit(),
                lines,
                Stream.concat(marks(frontier, x, "xBound"), marks(frontier, y, "yBound"))
                        .toList(),
                Stream.of(x, y)
                                .flatMap(figure -> frontier.bounds(figure).stream())
                                .map(bound -> "Dashed, unless far off: " + ChoiceText.demand(choice, bound) + ". ")
                                .collect(Collectors.joining())
                        + "The line joins the points that no other beats in both figures; hollow ones are beaten. Points that"
                        + " missed an objective or are undecided are left out. Most rest on few runs, so small gaps may be noise.");
    }

    private static Stream<Chart.Mark> marks(Frontier frontier, Goal.Figure figure, String kind) {
        double highest = frontier.points().stream()
                .mapToDouble(point -> point.mean(figure).orElseThrow())
                .max()
                .orElse(0);
        return frontier.bounds(figure).stream()
                .filter(objective -> objective.bound() > 0 && objective.bound() <= FAR_OFF * highest)
                .map(objective -> new Chart.Mark("objective", kind, objective.bound(), objective.bound()));
    }

    private static Chart.Point dot(Choice choice, PointOutcome point, Goal.Figure x, Goal.Figure y, boolean beaten) {
        return new Chart.Point(
                point.mean(x).orElseThrow(),
                point.mean(y).orElseThrow(),
                null,
                null,
                beaten,
                beaten ? null : String.join(" / ", point.point().values().values()),
                ChoiceText.name(choice, point));
    }

    private static String inCase(Goal.Figure figure) {
        return figure.inCase().isEmpty() ? "" : ", " + figure.inCase();
    }
}
