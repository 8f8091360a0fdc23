package io.openmessaging.benchmark.result;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** A point on a latency curve. */
public record Percentile(double percentile, double ms) {
    private static final int TICKS_PER_HALVING = 3;

    /** From the least value on, denser towards the tail. Missing messages rank last, so the curve ends where they begin. */
    public static List<Percentile> curve(Histogram micros, long missing) {
        double finished = (double) micros.getTotalCount() / (micros.getTotalCount() + missing);
        List<Percentile> curve = new ArrayList<>();
        micros.percentiles(TICKS_PER_HALVING)
                .forEach(point -> curve.add(new Percentile(
                        finished * point.getPercentileLevelIteratedTo(), point.getValueIteratedTo() / 1e3)));
        return curve;
    }
}
