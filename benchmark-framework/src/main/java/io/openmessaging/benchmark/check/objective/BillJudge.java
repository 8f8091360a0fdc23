package io.openmessaging.benchmark.check.objective;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Judgement.Cause;
import io.openmessaging.benchmark.result.Judgement.Verdict;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Bill;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Metric;
import java.util.List;
import java.util.Optional;

/** Judges an objective on a cost that leaves parts of the bill out. */
final class BillJudge {
    private BillJudge() {}

    /** The parts that are left out can only add to the cost, so what is known settles an objective one way at most. */
    static Judgement heedingGaps(RunResult run, Judgement judged) {
        Objective objective = judged.objective();
        Optional<Bill> bill = Bill.of(List.of(run));
        Double value = judged.value();
        if (value == null) {
            return Cost.needsList(objective.figure()) ? withoutValue(objective, bill) : judged;
        }
        Metric metric = run.metric(objective.figure());
        List<Bill.Line> gaps = bill.map(known -> known.gapsIn(metric)).orElse(List.of());
        if (gaps.isEmpty()) {
            return judged;
        }
        Verdict verdict = (metric.better() == Metric.Better.LOWER
                        ? Judgement.of(objective, value, value, Double.POSITIVE_INFINITY)
                        : Judgement.of(objective, value, 0, value))
                .verdict();
        return judged.ruled(
                verdict,
                verdict == Verdict.UNKNOWN ? Cause.IN_DOUBT : Cause.VALUE,
                "the cost leaves out " + Bill.describe(gaps));
    }

    private static Judgement withoutValue(Objective objective, Optional<Bill> bill) {
        Optional<Bill.Line> part = bill.stream()
                .flatMap(known -> known.lines().stream())
                .filter(line -> line.part().source().equals(Declarations.source(objective.figure())))
                .findFirst();
        if (part.filter(line -> line.state() == Bill.State.NONE).isPresent()) {
            return Judgement.exact(objective, 0);
        }
        return Judgement.withoutValue(
                objective,
                Verdict.UNKNOWN,
                Cause.ABSENT,
                bill.map(known -> "the cost leaves out "
                                + Bill.describe(part.map(List::of).orElse(known.gaps())))
                        .orElse("the run has no prices; add --prices FILE"));
    }
}
