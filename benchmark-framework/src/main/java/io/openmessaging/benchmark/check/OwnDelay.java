package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.Telemetry;
import java.util.Map;
import java.util.Optional;

/**
 * The generator's own part in a latency figure: the same statistic of its senders' late waking or of its pauses.
 *
 * @param figure such as {@code endToEnd.p99Ms}
 * @param reportedMs the figure, or its lower bound where missing messages reach it
 */
public record OwnDelay(String figure, double reportedMs, double ownMs) {
    private static final double GOOD_PART = 0.25;

    /** What scheduling and short collections give on a small, shared and healthy machine stays below these. */
    private static final Map<Statistic, Double> ORDINARY_MS =
            Map.of(Statistic.MEAN, 5.0, Statistic.P50, 5.0, Statistic.P95, 10.0, Statistic.P99, 15.0);

    private static final double ORDINARY_TAIL_MS = 100;

    /** Present when our own delay is beyond the ordinary, and a good part of that figure of the summary. */
    public static Optional<OwnDelay> in(String figure, Map<String, Double> summary) {
        Statistic statistic = Declarations.statistic(figure)
                .filter(Statistic.DURATIONS::contains)
                .orElse(null);
        if (statistic == null) {
            return Optional.empty();
        }
        double reported = summary.getOrDefault(figure, summary.getOrDefault(Figures.atLeast(figure), 0.0));
        // Flat out, little falls due in a pause, so it can be longer than the latency.
        double own = Math.min(
                reported,
                Math.max(
                        summary.getOrDefault(statistic.of(Names.WAKE_DELAY), 0.0),
                        summary.getOrDefault(statistic.of(Telemetry.PAUSE), 0.0)));
        return own >= ORDINARY_MS.getOrDefault(statistic, ORDINARY_TAIL_MS) && own >= GOOD_PART * reported
                ? Optional.of(new OwnDelay(figure, reported, own))
                : Optional.empty();
    }
}
