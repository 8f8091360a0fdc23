package io.openmessaging.benchmark.report.html.traces;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shortens a series by the timeline's own rule, so that a spike in a percentile is never averaged away. */
final class Thinning {
    private Thinning() {}

    /** Joins every {@code factor} points into one; a point with no sample in it stays a gap. */
    static List<@Nullable Number> thin(List<@Nullable Double> points, int factor, boolean keepsWorst) {
        List<@Nullable Number> thinned = new ArrayList<>();
        for (int from = 0; from < points.size(); from += factor) {
            DoubleSummaryStatistics joined = new DoubleSummaryStatistics();
            for (Double point : points.subList(from, Math.min(from + factor, points.size()))) {
                if (point != null && Double.isFinite(point)) {
                    joined.accept(point);
                }
            }
            thinned.add(joined.getCount() == 0 ? null : brief(keepsWorst ? joined.getMax() : joined.getAverage()));
        }
        return thinned;
    }

    /** Four digits, or a whole number, which JSON writes without a fraction. */
    static Number brief(double value) {
        if (Math.abs(value) >= 1000 || value == Math.rint(value)) {
            return Math.round(value);
        }
        double scale = Math.pow(10, 3 - Math.floor(Math.log10(Math.abs(value))));
        return Math.rint(value * scale) / scale;
    }

    /** The least factor that brings this many points within a budget. */
    static int factor(long points, long budget) {
        return (int) Math.max(1, (points + budget - 1) / budget);
    }
}
