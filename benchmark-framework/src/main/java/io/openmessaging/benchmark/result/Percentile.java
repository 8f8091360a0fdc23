package io.openmessaging.benchmark.result;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** A point on a latency curve. */
public record Percentile(double percentile, double ms) {
    private static final int TICKS_PER_HALVING = 3;

    /** From the least to the greatest value, denser towards the tail. */
    public static List<Percentile> curve(Histogram micros) {
        List<Percentile> curve = new ArrayList<>();
        micros.percentiles(TICKS_PER_HALVING)
                .forEach(point -> curve.add(
                        new Percentile(point.getPercentileLevelIteratedTo(), point.getValueIteratedTo() / 1e3)));
        return curve;
    }
}
