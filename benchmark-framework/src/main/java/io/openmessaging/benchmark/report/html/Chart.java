package io.openmessaging.benchmark.report.html;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.answer.KeyFigures;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart whose data is fixed when the page is written; {@code options.js} draws it.
 *
 * @param kind {@code lines}, or {@code bars} with one point to each line, and then any parts of it, which the x axis names
 */
record Chart(String kind, String title, Axis x, Axis y, List<Line> lines, List<Mark> marks, String note)
        implements Block {
    /** As many as {@code report.css} lists. */
    static final int COLOURS = 8;

    /** Nothing, if no side has the figure. */
    static List<Block> bars(List<Score> scores, WorkloadFindings workload, Findings findings) {
        if (scores.isEmpty()) {
            return List.of();
        }
        Metric metric = scores.get(0).metric();
        List<Line> bars = scores.stream()
                .map(score ->
                        new Line(score.side().name(), findings.ordinal(score.side()), 0, List.of(Point.of(0, score))))
                .toList();
        String title = prefix(workload, findings) + FigureText.title(metric);
        return List.of(
                new Chart("bars", title, Axis.values(""), Axis.values(metric.unit()), bars, List.of(), key(scores)));
    }

    /** Beside the judged figure: those that the answer rests on, or else the remaining main ones. */
    static List<Metric> others(WorkloadFindings workload, Findings findings, boolean key) {
        List<Metric> keyFigures = KeyFigures.of(findings, workload);
        return (key
                        ? keyFigures.stream()
                        : findings.figures().headlines().stream().filter(metric -> !keyFigures.contains(metric)))
                .filter(metric -> !metric.name().equals(workload.judged().name()))
                .toList();
    }

    /** What tells a workload's titles from those of the others. */
    static String prefix(WorkloadFindings workload, Findings findings) {
        return findings.isMixed() ? workload.name() + ": " : "";
    }

    /** How to read a chart of these scores. */
    static String key(List<Score> scores) {
        List<String> parts = new ArrayList<>();
        parts.add(direction(scores.get(0).metric()));
        if (scores.stream().anyMatch(score -> score.estimate().low() != null)) {
            parts.add("Whiskers are 95% intervals over runs.");
        }
        if (scores.stream().anyMatch(score -> !score.isValid())) {
            parts.add("Hollow: not valid, because a run broke, is in doubt, was saturated or delivered less.");
        }
        if (scores.stream().anyMatch(Score::isThin)) {
            parts.add("Hollow: too few samples for this percentile.");
        }
        return String.join(" ", parts).strip();
    }

    static String direction(Metric metric) {
        return switch (metric.better()) {
            case HIGHER -> "Higher is better.";
            case LOWER -> "Lower is better.";
            case NEITHER -> "";
        };
    }

    static Chart lines(String title, Axis x, String unit, List<Line> lines, List<Mark> marks, String note) {
        return new Chart("lines", title, x, Axis.values(unit), lines, marks, note);
    }

    @JsonIgnore
    @Override
    public boolean isEmpty() {
        return lines.isEmpty();
    }

    String json() {
        return Templates.json(this);
    }

    /**
     * An axis.
     *
     * @param scale {@code linear}; {@code log}, for x with ticks; or {@code auto}, for y, which turns logarithmic when
     *     the values are far apart
     * @param ticks empty to let the chart choose them
     */
    record Axis(String label, String unit, String scale, List<Tick> ticks) {
        static Axis values(String unit) {
            return new Axis("", unit, unit.equals("ms") ? "auto" : "linear", List.of());
        }
    }

    record Tick(double at, String label) {}

    /** The colour and the dash are places in the page's lists of them. */
    record Line(String name, int colour, int dash, List<Point> points) {}

    /**
     * A value, with its 95% interval if it has one.
     *
     * @param hollow the value is in doubt, for the reason in the note
     * @param label a word or two shown beside a bar or a dot
     */
    record Point(
            double x,
            double y,
            @Nullable Double low,
            @Nullable Double high,
            boolean hollow,
            @Nullable String label,
            @Nullable String note) {
        static Point of(double x, Score score) {
            Estimate estimate = score.estimate();
            String doubt = !score.isValid() ? "not valid" : score.isThin() ? "too few samples" : null;
            String runs = Text.count(estimate.runs(), "run") + (doubt == null ? "" : ", " + doubt);
            return new Point(
                    x,
                    score.mean(),
                    estimate.low(),
                    estimate.high(),
                    doubt != null,
                    doubt,
                    score.isValid() ? runs : score.exclusion());
        }
    }

    /** A stretch of the x axis, or one place on it. The kind is {@code measured}, {@code unmeasured} or {@code event}; or an objective's {@code xBound} or {@code yBound}, on that axis. */
    record Mark(String label, String kind, double from, double to) {}
}
