package io.openmessaging.benchmark.result.fault;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Finds in a timeline how long a fault troubled the clients: errors, a lower rate, or far slower messages than before.
 * A stuck message shows only when it finishes, so a calm second proves nothing; its latency says when its wait began.
 */
final class RecoverySearch {
    private static final double BASELINE_SECONDS = 30;
    /** Trouble that begins after so long a calm has another cause. */
    private static final double CALM_SECONDS = 3;

    private static final double LOW_RATE = 0.8;
    private static final double SLOW_FACTOR = 3;
    private static final double SLOW_FROM_MS = 250;
    private static final String RATE = Names.PUBLISH_RATE;

    private final RunResult result;
    private final Timeline timeline;
    private final Phase fault;
    private final double step;
    private final double loadEnd;
    private final double leastRate;
    private final Map<String, Double> slowMs = new HashMap<>();
    private final List<String> errors;

    RecoverySearch(RunResult result, Phase fault) {
        this.result = result;
        this.fault = fault;
        timeline = result.timeline();
        step = timeline.stepSeconds();
        // Work of a fixed size ends within a point, whose rate is then low for no fault of the system.
        loadEnd = result.measuredPhases().stream()
                .mapToDouble(phase ->
                        phase.startSeconds() + phase.summary().getOrDefault(Names.PUBLISH_SECONDS, phase.seconds()))
                .max()
                .orElse(0);
        // The lower quartile, less two messages, so that a rate that always varies is no trouble.
        leastRate = LOW_RATE * before(RATE, 0.25).orElse(0) - 2 / step;
        watch(Names.PUBLISH);
        // In a backlog, this one is the age of the messages, whatever the fault does.
        if (result.measuredPhases().stream().allMatch(phase -> phase.is(Phase.Trait.STEADY))) {
            watch(Names.endToEnd(result.totals().stamped()));
        }
        errors = result.errors().keySet().stream().map(Names::errors).toList();
    }

    Disturbance disturbance() {
        double normalAt = endOfTrouble(fault.startSeconds());
        double end = Math.max(normalAt, endOfTrouble(fault.endSeconds()));
        int lastPoint = (int) Math.floor(loadEnd / step + 1e-6) - 1;
        boolean troubledAtEnd = normalAt >= (lastPoint + 1) * step && (isLow(lastPoint) || hasErrors(lastPoint));
        boolean stuck = result.totals().unfinished() + result.totals().unread() > 0;
        boolean recovered = result.completed() && !troubledAtEnd && !stuck;
        return new Disturbance(fault, recovered ? OptionalDouble.of(normalAt) : OptionalDouble.empty(), end);
    }

    /** Follows trouble from a moment on, for as long as each bit of it begins soon after the last. */
    private double endOfTrouble(double from) {
        int points = timeline.points();
        double end = from;
        for (int point = (int) Math.floor(from / step + 1e-6); point < points; point++) {
            double since = troubledSince(point);
            if (since <= end + CALM_SECONDS) {
                end = (point + 1) * step;
            }
        }
        return end;
    }

    /** When the trouble that shows at a point began; infinite when there is none. */
    private double troubledSince(int point) {
        double start = point * step;
        boolean failed = hasErrors(point);
        // How long a failed message waited is not known.
        double since = failed && start < fault.endSeconds()
                ? fault.startSeconds()
                : failed || isLow(point) ? start : Double.POSITIVE_INFINITY;
        for (Map.Entry<String, Double> latency : slowMs.entrySet()) {
            double worstMs = value(latency.getKey(), point).orElse(0);
            if (worstMs > latency.getValue()) {
                since = Math.min(since, start - worstMs / 1e3);
            }
        }
        return since;
    }

    private boolean isLow(int point) {
        return (point + 1) * step <= loadEnd + 1e-6 && value(RATE, point).orElse(0) < leastRate;
    }

    private boolean hasErrors(int point) {
        return errors.stream().anyMatch(name -> value(name, point).isPresent());
    }

    private void watch(String latency) {
        String slowest = Statistic.SLOWEST.of(latency);
        double usualMs = before(slowest, 0.5).orElse(0);
        slowMs.put(slowest, Math.max(SLOW_FACTOR * usualMs, usualMs + SLOW_FROM_MS));
    }

    private OptionalDouble value(String name, int point) {
        return Arrays.stream(timeline.between(name, Math.max(0, point) * step, (point + 1) * step))
                .findAny();
    }

    /** A quantile of the points just before the fault, within the load that it interrupts. */
    private OptionalDouble before(String name, double quantile) {
        double loadStart = result.phases().stream()
                .filter(phase -> phase.is(Phase.Trait.PREFILLS) || phase.is(Phase.Trait.SEARCHES))
                .mapToDouble(Phase::endSeconds)
                .max()
                .orElse(0);
        double[] points = timeline.between(
                name, Math.max(loadStart, fault.startSeconds() - BASELINE_SECONDS), fault.startSeconds());
        return Arrays.stream(points)
                .sorted()
                .skip((long) (quantile * Math.max(0, points.length - 1)))
                .findFirst();
    }
}
