package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.util.Optional;
import org.HdrHistogram.Histogram;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Judges one rate, second by second. It holds when the messages keep up and their median latency does not climb: a
 * queue that grows by 1% of the rate adds 10 ms a second, which shows long before the counts can tell.
 */
final class Trial {
    private static final double KEEPS_UP = 0.9;
    private static final double CLIMB_MS_PER_SECOND = 10;
    /** Small, since a trial looks at its slope again every second. */
    private static final double DOUBT = 0.001;
    /** A pipeline that fills this quickly does not move the median of a second. */
    private static final double NEGLIGIBLE_SECONDS = 0.05;

    private static final int MAX_JUDGED_SECONDS = 120;

    private final double rate;
    private final int subscriptions;
    private final double latencySeconds;
    private final int fillSeconds;
    private final int leastSeconds;
    private final Metrics all = new Metrics();
    private final SimpleRegression publishMedians = new SimpleRegression();
    private final SimpleRegression endToEndMedians = new SimpleRegression();
    private int seconds;

    /** The latency is that of the slowest usual messages when there is no queue. */
    Trial(double rate, int subscriptions, double latencySeconds, int judgedSeconds) {
        this.rate = rate;
        this.subscriptions = subscriptions;
        this.latencySeconds = latencySeconds;
        this.fillSeconds = (int) Math.ceil(latencySeconds - NEGLIGIBLE_SECONDS);
        this.leastSeconds = fillSeconds + judgedSeconds;
    }

    /** Until then only the quicker messages have finished, so the latencies flatter the system and seem to climb. */
    int fillSeconds() {
        return fillSeconds;
    }

    /**
     * Long enough to know the climb to a quarter of its limit, where each second's median strays by a quarter of the
     * latency. The standard error of a slope over n such points is their deviation times sqrt(12 / n^3).
     */
    int longestSeconds() {
        double noise = latencySeconds * 1e3 / CLIMB_MS_PER_SECOND;
        return Math.max(leastSeconds, fillSeconds + (int) Math.min(MAX_JUDGED_SECONDS, Math.cbrt(12 * noise * noise)));
    }

    /** Takes the next second. */
    void add(Metrics metrics) {
        all.merge(metrics);
        if (seconds >= fillSeconds) {
            metrics.histogram(Names.PUBLISH).ifPresent(values -> publishMedians.addData(seconds, medianMs(values)));
            metrics.endToEnd().ifPresent(values -> endToEndMedians.addData(seconds, medianMs(values)));
        }
        seconds++;
    }

    /** Empty while the trial must go on. */
    Optional<Outcome> outcome() {
        if (seconds < leastSeconds) {
            return Optional.empty();
        }
        if (all.counter(Names.FAILED) > 0) {
            return Optional.of(Outcome.SENDS_FAILED);
        }
        double expected = Math.floor(KEEPS_UP * (rate * (seconds - latencySeconds) - all.counter(Names.ABORTED)));
        if (all.counter(Names.ACKNOWLEDGED) < expected || surelyClimbs(publishMedians)) {
            return Optional.of(Outcome.PRODUCERS_BEHIND);
        }
        if (all.counter(Names.RECEIVED) < expected * subscriptions || surelyClimbs(endToEndMedians)) {
            return Optional.of(Outcome.CONSUMERS_BEHIND);
        }
        return mayClimb(publishMedians) || mayClimb(endToEndMedians) ? Optional.empty() : Optional.of(Outcome.HELD);
    }

    private boolean surelyClimbs(SimpleRegression medians) {
        return medians.getSlope() - uncertainty(medians) > CLIMB_MS_PER_SECOND;
    }

    private boolean mayClimb(SimpleRegression medians) {
        return medians.getSlope() + uncertainty(medians) > CLIMB_MS_PER_SECOND;
    }

    /** At the end the slope decides as it stands. */
    private double uncertainty(SimpleRegression medians) {
        if (seconds >= longestSeconds()) {
            return 0;
        }
        return medians.getN() < 3 ? Double.POSITIVE_INFINITY : medians.getSlopeConfidenceInterval(DOUBT);
    }

    private static double medianMs(Histogram micros) {
        return micros.getValueAtPercentile(50) / 1e3;
    }

    /** How a trial ended, with the words for a result. */
    enum Outcome {
        HELD("held"),
        SENDS_FAILED("sends failed"),
        PRODUCERS_BEHIND("the producers fell behind"),
        CONSUMERS_BEHIND("the consumers fell behind"),
        LIMIT_BROKEN("the latency limit was broken");

        final String words;

        Outcome(String words) {
            this.words = words;
        }
    }
}
