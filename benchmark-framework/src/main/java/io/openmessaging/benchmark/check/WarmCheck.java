package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.probe.Compilers;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.Disturbance;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Whether the measured time began only when the JVMs and the system were warm. No comparison rests on a cold run. */
final class WarmCheck {
    private static final String NAME = "warm";

    /** Of one core, over the measured time. Warm JVMs stay under a tenth, and cold ones take half or more. */
    private static final double COLD_PERCENT = 35;

    /** Of the time, waits for a CPU included: on a full machine, cold compilers get little of one. */
    private static final double STARVED_PERCENT = 65;

    private static final double COLD_WHEN_STARVED_PERCENT = 25;

    /** A warm JVM too spends a second on one method now and then, so a shorter run is seen with what came before. */
    private static final double LEAST_SECONDS = 7;

    private static final int POINTS_NEEDED = 6;
    private static final double FALL = 1.5;
    private static final double FALL_FROM_MS = 1;

    private WarmCheck() {}

    static Optional<Check> of(RunResult result) {
        if (result.measuredPhases().isEmpty()) {
            return Optional.empty();
        }
        Warmup warmup = result.messaging().warmup();
        double seconds = Phase.secondsOf(result.phasesWith(Phase.Trait.WARMS_UP));
        Optional<String> cold = compiling(result).or(() -> speedingUp(result));
        if (warmup.automatic() && seconds >= Warmup.LIMIT.toSeconds()) {
            cold = cold.or(() -> Optional.of("nothing had settled after " + Quantities.format(Warmup.LIMIT)));
        }
        String after = seconds == 0 ? "with no warm-up" : "after " + Math.round(seconds) + " s of warm-up";
        String fix = warmup.automatic() ? "state a longer --warmup, or measure for longer" : "use --warmup auto";
        return Optional.of(cold.map(sign -> Check.warn(NAME, "still cold " + after + ": " + sign + "; " + fix)
                        .finding(Check.Finding.COLD))
                .orElseGet(() -> Check.pass(NAME, "warm " + after)));
    }

    /** What a fault makes the JVMs compile, as after a restart, is part of its cost. */
    private static Optional<String> compiling(RunResult result) {
        Map<String, Double> figures = new HashMap<>(result.summary());
        double end = Phase.endOf(result.measuredPhases());
        if (end - result.measuredPhases().get(0).startSeconds() < LEAST_SECONDS) {
            figures.replaceAll((name, measured) -> Math.min(
                    measured,
                    Arrays.stream(result.timeline().between(name, Math.max(0, end - LEAST_SECONDS), end))
                            .average()
                            .orElse(measured)));
        }
        if (!Disturbance.of(result).isEmpty()) {
            return Optional.empty();
        }
        double percent = Compilers.busyPercent(figures);
        if (percent >= COLD_PERCENT) {
            return Optional.of("the JIT compilers took " + Numbers.percent(percent / 100) + " of a core or more");
        }
        return Optional.ofNullable(figures.get(Telemetry.GENERATOR_COMPILER))
                .filter(busy -> busy >= STARVED_PERCENT && percent >= COLD_WHEN_STARVED_PERCENT)
                .map(busy ->
                        "the generator's JIT compilers had work for " + Numbers.percent(busy / 100) + " of the time");
    }

    /** All of the first third was far slower than the last, which no single stall explains. */
    private static Optional<String> speedingUp(RunResult result) {
        Phase first = result.measuredPhases().get(0);
        if (!first.is(Phase.Trait.STEADY) || first.targetRate() == null) {
            return Optional.empty();
        }
        return Stream.of(Names.PUBLISH, Names.END_TO_END)
                .map(latency -> Disturbance.calm(result)
                        .byCycle(
                                Statistic.P50.of(latency),
                                first.startSeconds(),
                                first.endSeconds(),
                                result.messaging().arrivals().cycleSeconds()))
                .filter(medians -> medians.length >= POINTS_NEEDED)
                .flatMap(medians -> fall(medians).stream())
                .findFirst();
    }

    private static Optional<String> fall(double[] medians) {
        int third = medians.length / 3;
        double early = StatUtils.min(medians, 0, third);
        double later = StatUtils.max(Arrays.copyOfRange(medians, medians.length - third, medians.length));
        return early > FALL * later && early - later >= FALL_FROM_MS
                ? Optional.of("the median latency fell from " + Numbers.number(early) + " to " + Numbers.number(later)
                        + " ms")
                : Optional.empty();
    }
}
