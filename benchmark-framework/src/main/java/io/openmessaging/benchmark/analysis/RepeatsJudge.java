package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Judgement.Cause;
import io.openmessaging.benchmark.result.Judgement.Verdict;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.commons.math3.stat.StatUtils;

/** Judges objectives over the repeats of one configuration, whose spread shows what no single run can. */
public final class RepeatsJudge {
    /** A run that is past a bound by this factor was not put there by noise. */
    public static final double FAR_MISS = 2;

    private RepeatsJudge() {}

    /** In the order of the workload's objectives. There must be a run. */
    public static List<Judgement> of(List<RunResult> repeats) {
        return repeats.get(0).spec().resolved().objectives().stream()
                .map(objective -> of(repeats, objective))
                .toList();
    }

    public static Judgement of(List<RunResult> repeats, Objective objective) {
        List<RunResult> completed =
                repeats.stream().filter(RunResult::completed).toList();
        if (completed.isEmpty()) {
            return RunJudge.of(repeats.get(0), objective);
        }
        List<Judgement> each =
                completed.stream().map(run -> RunJudge.of(run, objective)).toList();
        Judgement judged = each.size() == 1 ? each.get(0) : combined(each, completed.get(0));
        // The run that broke may have been the one to miss.
        boolean broke = repeats.stream()
                .anyMatch(run -> run.status() == Status.FAILED && !StudyOutcome.wasCompleted(run, repeats));
        return broke && judged.verdict() == Verdict.MET
                ? judged.ruled(Verdict.UNKNOWN, Cause.INCOMPLETE, "a run failed; complete it with --resume")
                : judged;
    }

    private static Judgement combined(List<Judgement> each, RunResult first) {
        Judgement worst = Collections.max(
                each,
                Comparator.comparing(Judgement::verdict)
                        .thenComparing(
                                judged -> -Objects.requireNonNullElse(judged.margin(), Double.NEGATIVE_INFINITY)));
        Objective objective = worst.objective();
        long missed =
                each.stream().filter(one -> one.verdict() == Verdict.MISSED).count();
        String some = missed == 0 || missed == each.size() ? "" : missed + " of " + each.size() + " runs missed it";
        if (holdsForEveryRun(objective, first) || each.stream().anyMatch(judged -> judged.value() == null)) {
            return worst.ruled(worst.verdict(), worst.cause(), joined(some, worst.reason()));
        }
        double[] values = each.stream()
                .mapToDouble(judged -> Objects.requireNonNull(judged.value()))
                .toArray();
        Estimate mean = Estimate.of(values).orElseThrow();
        Judgement judged = Judgement.of(
                objective,
                mean.mean(),
                Objects.requireNonNullElse(mean.low(), mean.mean()),
                Objects.requireNonNullElse(mean.high(), mean.mean()));
        Optional<Judgement> flawed =
                each.stream().filter(one -> one.cause() != Cause.VALUE).max(Comparator.comparing(Judgement::verdict));
        if (flawed.isPresent()) {
            return judged.ruled(
                    flawed.get().verdict(),
                    flawed.get().cause(),
                    joined(some, flawed.get().reason()));
        }
        boolean allMet = worst.verdict() == Verdict.MET;
        // The interval of equal values, of a kept rate, or of what a search pushed to its bound adds nothing.
        boolean unanimous = mean.low() == null
                || StatUtils.variance(values) == 0
                || !first.search().isEmpty()
                || (first.metric(objective.figure()).is(Metric.Trait.THROUGHPUT) && !first.closedLoop());
        if (missed == each.size() || (allMet && unanimous)) {
            return judged.ruled(worst.verdict(), Cause.VALUE, worst.reason());
        }
        // A geometric mean all but hides one bad run among good ones.
        if (judged.verdict() == Verdict.MET && isFarMiss(worst)) {
            return judged.ruled(
                    Verdict.UNKNOWN, Cause.IN_DOUBT, joined(some, "one by far, so look for a stall in that run"));
        }
        return mean.low() == null || judged.verdict() == Verdict.UNKNOWN
                ? judged.ruled(Verdict.UNKNOWN, Cause.VALUE, joined(some, whatWouldSettle(values, objective)))
                : judged.ruled(judged.verdict(), Cause.VALUE, some);
    }

    private static boolean isFarMiss(Judgement judged) {
        double value = Objects.requireNonNull(judged.value());
        Objective objective = judged.objective();
        return judged.verdict() == Verdict.MISSED
                && !objective.allows(objective.isFloor() ? value * FAR_MISS : value / FAR_MISS);
    }

    /** A loss or a maximum is not made good by other runs. */
    private static boolean holdsForEveryRun(Objective objective, RunResult run) {
        return objective.relation() == Objective.Relation.EQUAL
                || RunJudge.isCount(run, objective.figure())
                || Declarations.statistic(objective.figure())
                        .filter(Set.of(Statistic.SLOWEST, Statistic.HIGHEST)::contains)
                        .isPresent();
    }

    private static String whatWouldSettle(double[] values, Objective objective) {
        if (values.length < TInterval.MIN_RUNS) {
            return "an interval needs --repeats " + TInterval.MIN_RUNS + " or more";
        }
        OptionalInt runs = StatUtils.min(values) > 0 && objective.bound() > 0
                ? TInterval.ofMean(TInterval.logs(values)).runsToExclude(Math.log(objective.bound()))
                : TInterval.ofMean(values).runsToExclude(objective.bound());
        return runs.isPresent()
                ? "the runs vary too much to tell; --repeats " + runs.getAsInt() + " should settle it"
                : "it is so near the bound that no practical number of repeats would settle it";
    }

    private static String joined(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "; " + second;
    }
}
