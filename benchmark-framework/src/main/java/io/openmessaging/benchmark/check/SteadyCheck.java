package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Whether the figures describe a steady state, and rest on enough samples. */
final class SteadyCheck {
    private static final String NAME = "steady";
    private static final int POINTS_NEEDED = 6;
    private static final double RATE_DRIFT = 1.15;
    private static final double LATENCY_DRIFT = 1.5;
    private static final double LATENCY_DRIFT_FROM_MS = 1;

    private SteadyCheck() {}

    static Check of(RunResult result) {
        String side = result.figure("publish.rate").isPresent() ? "publish" : "consume";
        return of(result, side, "msg/s", List.of(Names.PUBLISH, Names.END_TO_END));
    }

    /** Judges the latencies that every operation has, and not those of work in the background. */
    static Check ofOperations(RunResult result) {
        double completed = result.figure(Names.COMPLETED).orElse(0.0);
        List<String> latencies = result.percentiles().keySet().stream()
                .filter(name -> !name.contains(".") && !name.equals(Names.LATENESS))
                .filter(name -> result.figure(name + ".count").orElse(0.0) >= completed)
                .toList();
        return of(result, "completed", "ops/s", latencies);
    }

    private static Check of(RunResult result, String side, String unit, List<String> latencies) {
        List<Phase> measured = result.measuredPhases();
        if (measured.isEmpty()) {
            return Check.unknown(NAME, "the run ended before anything was measured");
        }
        Phase phase = measured.get(measured.size() - 1);
        if (phase.name().startsWith(Phase.RAMP)) {
            return Check.unknown(NAME, "the run ends on a ramp; end rateSchedule earlier to see a steady state");
        }
        double end = phase.startSeconds() + phase.summary().getOrDefault(side + ".seconds", phase.seconds());
        PlannedFaults faults = new PlannedFaults(result);
        double[] rates = faults.calm().between(side + ".rate", phase.startSeconds(), end);
        List<String> findings = new ArrayList<>();
        // At a few messages a point, one more or less is no drift.
        drift(rates, RATE_DRIFT, 2 / result.timeline().stepSeconds())
                .ifPresent(change -> findings.add("the " + side + " rate " + change + " " + unit));
        for (String latency : latencies) {
            if (phase.summary().containsKey(latency + ".count")) {
                drift(
                                faults.calm().between(latency + ".p50Ms", phase.startSeconds(), end),
                                LATENCY_DRIFT,
                                LATENCY_DRIFT_FROM_MS)
                        .ifPresent(change -> findings.add("the median " + latency + " latency " + change + " ms"));
            }
        }
        if (!findings.isEmpty()) {
            findings.set(
                    findings.size() - 1,
                    findings.get(findings.size() - 1) + " between the first and last third; warm up or run longer");
        }
        faults.unrecovered()
                .ifPresent(fault -> findings.add(
                        "service was not back to normal after " + fault + " when the run ended; run longer"));
        tooFewSamples(result, latencies).ifPresent(findings::add);
        if (!findings.isEmpty()) {
            return Check.warn(NAME, String.join("; ", findings));
        }
        String outside = faults.isEmpty() ? "" : " outside " + faults.names() + " and the recovery";
        if (rates.length < POINTS_NEEDED) {
            return Check.unknown(NAME, "too short to see drift; measure for " + POINTS_NEEDED + " s or more" + outside);
        }
        return Check.pass(
                NAME, "no drift between the first and last third" + outside + ", and enough samples for p99.9");
    }

    /** Compares the medians of the first and last third, so that one spike is no drift. */
    private static Optional<String> drift(double[] points, double factor, double least) {
        if (points.length < POINTS_NEEDED) {
            return Optional.empty();
        }
        int third = points.length / 3;
        double first = median(Arrays.copyOfRange(points, 0, third));
        double last = median(Arrays.copyOfRange(points, points.length - third, points.length));
        if (Math.max(first, last) <= factor * Math.min(first, last) || Math.abs(last - first) < least) {
            return Optional.empty();
        }
        return Optional.of(
                (last > first ? "rose" : "fell") + " from " + Words.number(first) + " to " + Words.number(last));
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }

    private static Optional<String> tooFewSamples(RunResult result, List<String> latencies) {
        long needed = Figures.samplesNeeded(99.9);
        return latencies.stream()
                .flatMap(latency -> result.figure(latency + ".count").stream())
                .min(Comparator.naturalOrder())
                .map(Double::longValue)
                .filter(count -> count < needed)
                .map(count -> Words.count(count) + " samples are too few for "
                        + (count < Figures.samplesNeeded(99) ? "p99 and p99.9" : "p99.9") + ", which needs "
                        + Words.count(needed) + "; run longer");
    }
}
