package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.StreamNames;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Whether the figures describe a steady state, and those that the run is judged on rest on enough samples. */
final class SteadyCheck {
    private static final String NAME = "steady";
    private static final int POINTS_NEEDED = 6;
    private static final double RATE_DRIFT = 1.15;
    private static final double LATENCY_DRIFT = 1.5;
    private static final double LATENCY_DRIFT_FROM_MS = 2;
    /** A drift is larger than this many of the usual moves from one point to the next. */
    private static final double BEYOND_NOISE = 3;

    /** With fewer messages a second, a stream's medians are too rough to judge. */
    private static final double LEAST_STREAM_RATE = 5;

    private static final int DRIFTS_NAMED = 4;

    private SteadyCheck() {}

    /** Empty where there is nothing to judge, as in a short run, a drain or a ramp. */
    static Optional<Check> find(RunResult result) {
        List<Phase> measured = result.measuredPhases();
        if (measured.isEmpty()) {
            return Optional.empty();
        }
        Phase phase = measured.get(measured.size() - 1);
        PlannedFaults faults = new PlannedFaults(result);
        List<Series> judged = series(result, phase, faults.calm()).stream()
                .filter(series -> series.points.length >= POINTS_NEEDED)
                .toList();
        List<String> findings = new ArrayList<>();
        // What a drain leaves still clears in the hold.
        List<String> drifts = judged.stream()
                .flatMap(series ->
                        series.drift(phase.is(Phase.Trait.FOLLOWS_BACKLOG) && phase.targetRate() != null).stream())
                .limit(DRIFTS_NAMED)
                .toList();
        if (!drifts.isEmpty()) {
            findings.add(String.join(", and ", drifts) + " between the first and last third; warm up or run longer");
        }
        faults.unrecovered()
                .ifPresent(fault -> findings.add(
                        "service was not back to normal after " + fault + " when the run ended; run longer"));
        tooFewSamples(result).ifPresent(findings::add);
        if (!findings.isEmpty()) {
            return Optional.of(Check.warn(NAME, String.join("; ", findings)));
        }
        String outside = faults.isEmpty() ? "" : " outside " + faults.names() + " and the recovery";
        return judged.isEmpty()
                ? Optional.empty()
                : Optional.of(Check.pass(NAME, "no drift between the first and last third" + outside));
    }

    /** What the system decides: the latencies at a target rate, and the rate where there is no target. */
    private static List<Series> series(RunResult result, Phase phase, Timeline calm) {
        if (phase.is(Phase.Trait.RAMPS) || phase.is(Phase.Trait.HOLDS_BACKLOG)) {
            return List.of();
        }
        boolean operations = result.figure(Names.COMPLETED).isPresent();
        String rate = Statistic.RATE.of(operations ? Names.COMPLETED : Names.ACKNOWLEDGED);
        String took = operations ? Names.COMPLETED_SECONDS : Names.PUBLISH_SECONDS;
        List<String> latencies = operations ? ofEveryOperation(result) : ofMessages(result, phase);
        double end = phase.startSeconds() + phase.summary().getOrDefault(took, phase.seconds());
        // While a slow pipeline fills, only its quicker messages finish.
        double fastestMs = latencies.stream()
                .flatMapToDouble(
                        latency -> Arrays.stream(calm.between(Statistic.P50.of(latency), phase.startSeconds(), end)))
                .min()
                .orElse(0);
        double start = phase.startSeconds() + Math.floor(2 * fastestMs / 1e3);
        if (phase.targetRate() == null) {
            // At a few messages a point, one more or less is no drift.
            return List.of(new Series(
                    "the " + result.metric(rate).words(),
                    operations ? "ops/s" : "msg/s",
                    calm.between(rate, start, end),
                    RATE_DRIFT,
                    2 / calm.stepSeconds()));
        }
        return latencies.stream()
                .map(latency -> new Series(
                        "the median " + latency + " latency",
                        "ms",
                        calm.byCycle(
                                Statistic.P50.of(latency),
                                start,
                                end,
                                result.messaging().arrivals().cycleSeconds()),
                        LATENCY_DRIFT,
                        LATENCY_DRIFT_FROM_MS))
                .toList();
    }

    /** Each stream's too, since a small one does not move the median of all. */
    private static List<String> ofMessages(RunResult result, Phase phase) {
        List<String> latencies = new ArrayList<>(ofAllMessages(result, phase));
        int place = result.phases().indexOf(phase);
        result.streams().forEach((name, stream) -> {
            Phase own = stream.phases().get(place);
            if (own.amount(Names.PUBLISH_RATE) >= LEAST_STREAM_RATE) {
                ofAllMessages(stream, own).forEach(latency -> latencies.add(StreamNames.of(latency, name)));
            }
        });
        return latencies;
    }

    /** A slow group's latency rises for ever, which the rate check explains, and no longer run would mend. */
    private static List<String> ofAllMessages(RunResult result, Phase phase) {
        return RateCheck.slowGroups(result, phase).isEmpty()
                ? List.of(Names.PUBLISH, RateCheck.endToEnd(result))
                : List.of(Names.PUBLISH);
    }

    /** The latencies that every operation has, and not those of work in the background. */
    private static List<String> ofEveryOperation(RunResult result) {
        double completed = result.figure(Names.COMPLETED).orElse(0.0);
        return result.percentiles().keySet().stream()
                .filter(result.declarations().headlineLatencies()::contains)
                .filter(name -> result.figure(Statistic.COUNT.of(name)).orElse(0.0) >= completed)
                .toList();
    }

    private static Optional<String> tooFewSamples(RunResult result) {
        return Stream.of(result.placement().aim().metric())
                .filter(figure -> Figures.isThin(figure, result.summary()))
                .findFirst()
                .map(figure -> "the run is judged on " + figure
                        + ", which has under ten samples beyond it; run longer, or judge a lower percentile");
    }

    /** A figure over time, which has drifted when it changed by both the factor and the least amount. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Series(String name, String unit, double[] points, double factor, double least) {

        /** Compares the medians of the first and last third, so that one spike is no drift. */
        Optional<String> drift(boolean mayFall) {
            int third = points.length / 3;
            double middle = StatUtils.percentile(points, 50);
            double first = typical(0, third, middle);
            double last = typical(points.length - third, third, middle);
            double[] moves = IntStream.range(1, points.length)
                    .mapToDouble(i -> Math.abs(points[i] - points[i - 1]))
                    .toArray();
            if (Math.max(first, last) <= factor * Math.min(first, last)
                    || Math.abs(last - first) < Math.max(least, BEYOND_NOISE * StatUtils.percentile(moves, 50))
                    || (mayFall && last < first)) {
                return Optional.empty();
            }
            return Optional.of(name + (last > first ? " rose" : " fell") + " from " + Numbers.number(first) + " to "
                    + Numbers.number(last) + " " + unit);
        }

        /** The median of two points is their mean, which one spike moves, so the one nearer the rest stands in. */
        private double typical(int from, int count, double middle) {
            if (count != 2) {
                return StatUtils.percentile(points, from, count, 50);
            }
            return Math.abs(points[from] - middle) < Math.abs(points[from + 1] - middle)
                    ? points[from]
                    : points[from + 1];
        }
    }
}
