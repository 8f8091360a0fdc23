package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code rate} and {@code errors} checks of a run of operations. */
final class OperationChecks {
    private OperationChecks() {}

    /** Lanes are few, so operations that begin on time are not queueing anywhere. */
    static Check rate(RunResult result) {
        Optional<Double> reached = result.figure(Statistic.RATE.of(Names.BEGUN));
        if (reached.isEmpty()) {
            return Check.unknown(RateCheck.NAME, "the run ended before anything was measured");
        }
        Phase phase = result.measuredPhases().get(0);
        Double target = phase.targetRate();
        if (target == null) {
            return Check.pass(RateCheck.NAME, "closed loop: there was no target rate, and latencies run from the call");
        }
        String figures = "reached " + Numbers.number(reached.get()) + " of " + Numbers.number(target) + " ops/s ("
                + Numbers.percent(reached.get() / target) + ")";
        // A late cut of an interval lowers the rate too, but makes no operation begin late.
        double behindMs = (1 - reached.get() / target) * phase.seconds() * 1e3;
        boolean queued = result.totals().unsent() > 0
                || result.figure(Statistic.SLOWEST.of(Names.LATENESS)).orElse(behindMs)
                        >= QueueEvidence.SHOWN * behindMs;
        return queued && reached.get() < RateCheck.REACHED * target - 1 / phase.seconds()
                ? Check.warn(
                                RateCheck.NAME,
                                "saturated; these latencies describe a queue: " + figures
                                        + "; lower the rate, or raise concurrency")
                        .finding(Check.Finding.SATURATED)
                : Check.pass(RateCheck.NAME, figures);
    }

    static Check errors(RunResult result) {
        Totals totals = result.totals();
        List<String> failures = new ArrayList<>();
        List<String> retries = new ArrayList<>();
        if (totals.failed() > 0) {
            failures.add(Numbers.count(totals.failed()) + " of " + Numbers.count(totals.sent())
                    + " operations failed: "
                    + ErrorsCheck.causes(result.errors().getOrDefault(Names.OPERATION, Map.of())));
        }
        // A run that is cut short always has operations under way.
        if (totals.unfinished() > 0 && result.completed()) {
            failures.add(Numbers.count(totals.unfinished()) + " operations never finished");
        }
        result.errors().forEach((activity, causes) -> {
            if (!activity.equals(Names.OPERATION)) {
                (activity.startsWith(Operation.RETRIED) ? retries : failures)
                        .add(activity + ": " + ErrorsCheck.causes(causes));
            }
        });
        String detail = Stream.concat(failures.stream(), retries.stream()).collect(Collectors.joining("; "));
        if (!failures.isEmpty()) {
            return Check.fail(ErrorsCheck.NAME, detail);
        }
        if (!retries.isEmpty()) {
            return Check.warn(ErrorsCheck.NAME, detail + "; the latencies include those retries");
        }
        return totals.acknowledged() == 0
                ? Check.unknown(ErrorsCheck.NAME, "no operation completed")
                : Check.pass(
                        ErrorsCheck.NAME,
                        "none of " + Numbers.count(totals.sent()) + " operations failed or was retried");
    }
}
