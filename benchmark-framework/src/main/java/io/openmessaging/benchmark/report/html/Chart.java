package io.openmessaging.benchmark.report.html;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart whose data is fixed when the page is written; {@code options.js} draws it.
 *
 * @param kind {@code lines}, or {@code bars} with one point to each line
 */
record Chart(String kind, String title, Axis x, Axis y, List<Line> lines, List<Mark> marks, String note)
        implements Block {
    /** As many as {@code report.css} lists. */
    static final int COLOURS = 8;

    static Chart bars(String title, String unit, List<Line> bars, String note) {
        return new Chart("bars", title, Axis.values(""), Axis.values(unit), bars, List.of(), note);
    }

    static Chart lines(String title, Axis x, String unit, List<Line> lines, List<Mark> marks, String note) {
        return new Chart("lines", title, x, Axis.values(unit), lines, marks, note);
    }

    String json() {
        return ScriptJson.of(this);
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
     * @param label a word or two shown beside a bar
     */
    record Point(
            double x,
            double y,
            @Nullable Double low,
            @Nullable Double high,
            boolean hollow,
            @Nullable String label,
            @Nullable String note) {}

    /** A stretch of the x axis, or one place on it. The kind is {@code measured}, {@code unmeasured} or {@code event}. */
    record Mark(String label, String kind, double from, double to) {}
}
