package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.Metric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Judges one rate, second by second. It holds when the messages keep up and their median latency does not climb: a
 * queue that grows by 1% of the rate adds 10 ms a second, which shows long before the counts can tell. Bursts
 * may build a queue, so their trial is of whole cycles, and what counts is the queue that is left at the end.
 */
final class Trial {
    private static final double KEEPS_UP = 0.9;
    private static final double CLIMB_MS_PER_SECOND = 10;
    /** Small, since a trial looks at its slope again every second. */
    private static final double DOUBT = 0.001;
    /** A pipeline that fills this quickly does not move the median of a second. */
    private static final double NEGLIGIBLE_SECONDS = 0.05;

    private static final int MAX_JUDGED_SECONDS = 120;

    /** Below this, the median of a second scatters as single messages do. */
    private static final double THIN_RATE = 5;

    private final double rate;
    private final int subscriptions;
    private final double latencySeconds;
    private final int fillSeconds;
    private final int leastSeconds;
    private final Metrics all = new Metrics();
    private final boolean bursts;

    /** By latency. Each group has its own, since one that falls behind need not move the median of all. */
    private final Map<String, SimpleRegression> medians = new HashMap<>();

    private Metrics latest = new Metrics();
    private int seconds;

    /** The latency is that of the slowest usual messages when there is no queue. */
    Trial(double rate, int subscriptions, double latencySeconds, int judgedSeconds, int cycleSeconds) {
        this.bursts = cycleSeconds > 1;
        this.rate = rate;
        this.subscriptions = subscriptions;
        this.latencySeconds = latencySeconds;
        this.fillSeconds = (int) Math.ceil(latencySeconds - NEGLIGIBLE_SECONDS);
        this.leastSeconds = bursts
                ? Math.max(1, fillSeconds) + ((judgedSeconds - 1) / cycleSeconds + 1) * cycleSeconds
                : fillSeconds + judgedSeconds;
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
        if (bursts) {
            return leastSeconds;
        }
        double noise = latencySeconds * 1e3 / CLIMB_MS_PER_SECOND;
        return Math.max(leastSeconds, fillSeconds + (int) Math.min(MAX_JUDGED_SECONDS, Math.cbrt(12 * noise * noise)));
    }

    /** Takes the next second. */
    void add(Metrics metrics) {
        all.merge(metrics);
        if (seconds >= fillSeconds) {
            latest = metrics;
            List<String> timed = List.of(
                    Names.PUBLISH,
                    Names.endToEnd(metrics.histogram(Names.END_TO_END).isPresent()));
            metrics.histograms().forEach((name, values) -> {
                if (timed.contains(Declarations.withoutSource(name))) {
                    medians.computeIfAbsent(name, unused -> new SimpleRegression())
                            .addData(seconds, medianMs(values));
                }
            });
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
        double expected = Math.floor(KEEPS_UP
                * (rate * (seconds - latencySeconds) + all.counter(Names.ABOVE_MEAN) - all.counter(Names.ABORTED)));
        if (all.counter(Names.ACKNOWLEDGED) < expected || latencies(false).anyMatch(this::surelyClimbs)) {
            return Optional.of(Outcome.PRODUCERS_BEHIND);
        }
        if (all.counter(Names.RECEIVED) < expected * subscriptions
                || fewestReadByAGroup() < expected
                || latencies(true).anyMatch(this::surelyClimbs)) {
            return Optional.of(Outcome.CONSUMERS_BEHIND);
        }
        return !bursts
                        && seconds < longestSeconds()
                        && medians.values().stream().anyMatch(this::mayClimb)
                ? Optional.empty()
                : Optional.of(Outcome.HELD);
    }

    /** One that hangs has no latency that could climb. */
    private long fewestReadByAGroup() {
        return all.counters().entrySet().stream()
                .filter(counter -> counter.getKey().startsWith(Names.RECEIVED + "@"))
                .mapToLong(Map.Entry::getValue)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private Stream<String> latencies(boolean ofConsumers) {
        return medians.keySet().stream()
                .filter(name -> Declarations.ENGINE.is(name, Metric.Trait.OF_CONSUMERS) == ofConsumers);
    }

    private boolean surelyClimbs(String latency) {
        if (bursts) {
            return latest.histogram(latency)
                    .filter(values -> medianMs(values) > latencySeconds * 1e3 + CLIMB_MS_PER_SECOND * seconds)
                    .isPresent();
        }
        SimpleRegression line = Objects.requireNonNull(medians.get(latency));
        return line.getSlope() - uncertainty(line) > CLIMB_MS_PER_SECOND;
    }

    private boolean mayClimb(SimpleRegression medians) {
        return medians.getSlope() + uncertainty(medians) > CLIMB_MS_PER_SECOND;
    }

    /** At the end the slope decides as it stands, unless it rests on too few messages. */
    private double uncertainty(SimpleRegression medians) {
        if (seconds >= longestSeconds() && rate >= THIN_RATE) {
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
        MISSED("it missed");

        final String words;

        Outcome(String words) {
            this.words = words;
        }
    }
}
