package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.check.bottleneck.Throttling;
import io.openmessaging.benchmark.check.objective.FigureJudge;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether the rate that a search found stood up to the measured time. */
final class CapacityCheck {

    private static final double BUSY_PERCENT = 90;

    private CapacityCheck() {}

    /** Empty for a run without a search. */
    static Optional<Check> of(RunResult result) {
        return result.figure(Names.MAX_RATE)
                .map(found -> capacity(result, found))
                .or(() -> result.search().stream()
                        .reduce((earlier, later) -> later)
                        .filter(last -> result.completed())
                        .map(last -> Check.warn(
                                "capacity",
                                "no rate held: even at " + Numbers.number(last.targetRate()) + " msg/s "
                                        + last.verdict() + "; relax the objective, or change the system")));
    }

    private static Check capacity(RunResult result, double found) {

        String rate = load(result, found, result.figure(Names.MAX_SCALE).orElse(Double.NaN));
        if (!result.completed()) {
            return Check.unknown("capacity", rate + " held in short trials, and the measured time was cut short");
        }
        Optional<Throttling> measured = Throttling.in(result.summary(), result.declarations());
        if (RateCheck.of(result).verdict() != Check.Verdict.PASS) {
            return disproved(rate + " held in short trials but not for the measured time", measured);
        }
        Optional<Judgement> missed = new FigureJudge(result.summary(), Map.of())
                .firstLimitReached(result.spec().resolved().objectives(), result.declarations(), false);
        if (missed.isPresent()) {
            return disproved(
                    rate + " held in short trials, but missed " + missed.get().objective() + " in the measured time",
                    measured);
        }
        Optional<Throttling> quota = Throttling.ofSearch(result);
        if (quota.isPresent()) {
            return Check.warn(
                    "capacity",
                    rate + " is not the system's capacity: the search was limited by "
                            + quota.get().phrase() + "; lift the quota to find the capacity");
        }
        Optional<SearchStep> above =
                result.steadyTarget().flatMap(offered -> SearchStep.lowestFailure(result.search(), offered));
        if (above.filter(CapacityCheck::generatorWasBusy).isPresent()) {
            return Check.warn(
                    "capacity",
                    "the generator was out of CPU just above " + rate
                            + ", so the system may hold more; add producers or workers");
        }
        return Check.pass(
                "capacity",
                rate + " held for the measured time"
                        + above.map(step -> "; at "
                                        + load(
                                                result,
                                                step.targetRate(),
                                                result.messaging()
                                                        .pacing()
                                                        .scale()
                                                        .at(step.targetRate()))
                                        + " " + step.verdict())
                                .orElse(""));
    }

    private static String load(RunResult result, double rate, double scale) {
        String messages = Numbers.number(rate) + " msg/s";
        return result.messaging().pacing().scale().searched()
                ? "scale " + Numbers.number(scale) + " (" + messages + ")"
                : messages;
    }

    private static Check disproved(String why, Optional<Throttling> throttling) {
        String conclusion = throttling
                .map(quota -> "; the limit is " + quota.phrase() + ", not the system's capacity")
                .orElse(", so the capacity is lower");
        return Check.warn("capacity", why + conclusion).finding(Check.Finding.CAPACITY_DISPROVED);
    }

    private static boolean generatorWasBusy(SearchStep step) {
        return Stream.of(Names.GENERATOR_CPU, Names.SENDER_CPU)
                .anyMatch(name -> step.summary().getOrDefault(name, 0.0) >= BUSY_PERCENT);
    }
}
