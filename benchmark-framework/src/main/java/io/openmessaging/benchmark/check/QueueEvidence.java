package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Whether a count that misses its target is a queue. Messages under way, acknowledgements in bursts and an interval
 * that is cut late all move a count too, but only a queue moves the latency with it. Times are in seconds, and a
 * number of messages is given as the time that the target rate takes to send them.
 */
final class QueueEvidence {
    /** The share of a queue's length that shows in the median of the second in which it grew, with a margin. */
    static final double SHOWN = 0.4;
    /** Beyond what is under way, so much needs no evidence: stuck messages are in no latency yet. */
    private static final double PLAINLY_BEHIND = 0.25;

    private static final double UNDER_WAY_MEDIANS = 1.5;

    private final Timeline timeline;
    private final String latency;
    private final Phase first;
    private final double end;
    private final double tolerated;

    QueueEvidence(RunResult result, List<Phase> phases, String latency) {
        this.timeline = result.timeline();
        this.latency = latency;
        this.first = phases.get(0);
        this.end = phases.get(phases.size() - 1).endSeconds();
        this.tolerated = (1 - RateCheck.REACHED) * Phase.secondsOf(phases);
    }

    boolean grew(double behind) {
        if (behind <= tolerated) {
            return false;
        }
        double[] medians = points(Statistic.P50, first.startSeconds(), end);
        if (medians.length == 0) {
            return behind > tolerated + PLAINLY_BEHIND;
        }
        double atStart = medianAtStart(medians);
        return behind > tolerated + PLAINLY_BEHIND + UNDER_WAY_MEDIANS * atStart
                || shows(medians[medians.length - 1] - atStart, behind);
    }

    boolean shrank(double ahead) {
        double[] tails = points(Statistic.P99, first.startSeconds(), end);
        return ahead > tolerated
                && tails.length > 0
                && shows(tails[0] - StatUtils.percentile(lastThird(tails), 50), ahead);
    }

    /** A change of less than the latency itself is within a slow system's jitter. */
    private boolean shows(double change, double queue) {
        double unqueued = Arrays.stream(points(Statistic.P50, 0, end)).min().orElse(0);
        return change >= Math.max(SHOWN * queue, unqueued);
    }

    /** A queue can only raise it, so the lower of that just before the phases and that of their first third. */
    private double medianAtStart(double[] medians) {
        double within = medians.length == 1
                ? first.summary().getOrDefault(Statistic.FASTEST.of(latency), 0.0) / 1e3
                : StatUtils.percentile(medians, 0, Math.max(1, medians.length / 3), 50);
        double start = first.startSeconds();
        return Arrays.stream(points(Statistic.P50, Math.max(0, start - timeline.stepSeconds()), start))
                .reduce(within, Math::min);
    }

    private static double[] lastThird(double[] points) {
        return Arrays.copyOfRange(points, points.length - Math.max(1, points.length / 3), points.length);
    }

    private double[] points(Statistic percentile, double from, double to) {
        return Arrays.stream(timeline.between(percentile.of(latency), from, to))
                .map(ms -> ms / 1e3)
                .toArray();
    }
}
