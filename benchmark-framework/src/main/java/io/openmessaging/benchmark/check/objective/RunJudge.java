package io.openmessaging.benchmark.check.objective;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Judgement.Cause;
import io.openmessaging.benchmark.result.Judgement.Verdict;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Probe;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Judges a run's objectives by its figures, and by what its checks found. */
public final class RunJudge {
    /** A run that keeps its rate comes this near to it. */
    private static final double KEPT_RATE = 0.01;

    private static final int BATCHES = 5;

    /** Student's t for a 95% interval over that many batches. */
    private static final double BATCH_QUANTILE = 2.776;

    private static final Set<String> COUNTS = Set.of("msg", "ops", "samples");

    private final RunResult run;

    private RunJudge(RunResult run) {
        this.run = run;
    }

    /** In the order of its workload's objectives. */
    public static List<Judgement> of(RunResult run) {
        return run.spec().resolved().objectives().stream()
                .map(objective -> of(run, objective))
                .toList();
    }

    public static Judgement of(RunResult run, Objective objective) {
        return new RunJudge(run).judge(objective);
    }

    /** Whether the figure counts events, such as losses, which neither a cold start nor a mean over runs excuses. */
    public static boolean isCount(RunResult run, String figure) {
        Metric metric = run.metric(figure);
        return figure.startsWith(Objective.TOTALS)
                || (COUNTS.contains(metric.unit())
                        && !metric.is(Metric.Trait.THROUGHPUT)
                        && !run.timeline()
                                .series()
                                .containsKey(Declarations.statistic(figure)
                                        .flatMap(statistic ->
                                                Declarations.origins(figure).findFirst())
                                        .orElse(figure)));
    }

    private Judgement judge(Objective objective) {
        if (!run.completed()) {
            return Judgement.withoutValue(objective, Verdict.UNKNOWN, Cause.INCOMPLETE, "the run did not complete");
        }
        Judgement measured = asMeasured(objective);
        Judgement judged = FaultRecord.doubtIn(run)
                .filter(why -> measured.verdict() == Verdict.MET)
                .map(why -> measured.ruled(Verdict.UNKNOWN, Cause.IN_DOUBT, why))
                .orElse(measured);
        return run.spec().wasSteered() && !(judged.verdict() == Verdict.MISSED && isCount(run, objective.figure()))
                ? judged.ruled(
                        Verdict.UNKNOWN,
                        Cause.INCOMPLETE,
                        "the run was steered; for a verdict, run it as planned, or the command that repeats it")
                : judged;
    }

    private Judgement asMeasured(Objective objective) {
        Judgement byFigures =
                BillJudge.heedingGaps(run, new FigureJudge(run.summary(), run.percentiles()).judge(objective));
        if (byFigures.cause() == Cause.ABSENT) {
            return RunCounts.of(run, objective.figure())
                    .map(count -> counted(objective, count))
                    .orElse(byFigures);
        }
        return isCount(run, objective.figure()) ? byFigures : heedingChecks(withUncertainty(byFigures));
    }

    private Judgement counted(Objective objective, double count) {
        Judgement judged = Judgement.exact(objective, count);
        return RunCounts.doubt(run, objective, count)
                .filter(why -> judged.verdict() == Verdict.MET)
                .map(why -> judged.ruled(Verdict.UNKNOWN, Cause.IN_DOUBT, why))
                .orElse(judged);
    }

    private Judgement withUncertainty(Judgement judged) {
        Objective objective = judged.objective();
        Double value = judged.value();
        if (value == null || judged.cause() != Cause.VALUE) {
            return judged;
        }
        Metric metric = run.metric(objective.figure());
        if (run.figure(Names.MAX_RATE).isPresent()) {
            // A search goes up to the bound on purpose. What is uncertain is the rate that it found.
            return judged.ruled(objective.allows(value) ? Verdict.MET : Verdict.MISSED, Cause.VALUE, "");
        }
        if (metric.is(Metric.Trait.THROUGHPUT) && !run.closedLoop()) {
            return judged.verdict() == Verdict.MISSED && objective.isFloor() && objective.allows(offered(metric, value))
                    ? judged.ruled(Verdict.MET, Cause.VALUE, "it kept the rate asked for, which meets the bound")
                    : judged;
        }
        double halfWidth = Figures.isOrderStatistic(metric.name()) ? 0 : batchHalfWidth(metric.name());
        if (halfWidth == 0) {
            return judged;
        }
        Judgement batched =
                Judgement.of(objective, value, Math.max(Math.min(0, value), value - halfWidth), value + halfWidth);
        return batched.verdict() == Verdict.UNKNOWN
                ? batched.ruled(Verdict.UNKNOWN, Cause.VALUE, "it is too near the bound to tell; run longer")
                : batched;
    }

    /** What a throughput would be without the few messages that are under way when the measured time ends. */
    private double offered(Metric metric, double value) {
        Totals totals = streamOf(metric).totals();
        boolean allArrived = !run.has(Phase.Trait.FAULT)
                && !run.has(Phase.Trait.HOLDS_BACKLOG)
                && totals.acknowledged() == totals.sent()
                && totals.lost() + totals.unread() + totals.removed() + totals.superseded() == 0;
        double atTarget = atTarget(metric, value);
        boolean kept = allArrived || value > (1 - KEPT_RATE) * atTarget;
        return kept && !run.found(Check.Finding.SATURATED) ? atTarget : value;
    }

    /** What a throughput would be at exactly the rate asked for. */
    private double atTarget(Metric metric, double value) {
        RunResult own = streamOf(metric);
        boolean read = metric.is(Metric.Trait.OF_CONSUMERS);
        double target =
                own.steadyTarget().orElse(0.0) * (read ? own.spec().resolved().readsPerMessage() : 1);
        double reached =
                own.figure(read ? Names.CONSUME_RATE : Names.PUBLISH_RATE).orElse(0.0);
        // As a float, so that rounding does not leave it a hair under the rate asked for.
        return reached > 0 ? (float) (value * target / reached) : value;
    }

    private RunResult streamOf(Metric metric) {
        String source = metric.name().substring(metric.name().indexOf('@') + 1);
        return run.streams().getOrDefault(source.split("/", 2)[0], run);
    }

    /** Neighbouring seconds are alike, so the interval of a mean over time comes from a few long batches. */
    private double batchHalfWidth(String figure) {
        List<Phase> measured = run.measuredPhases();
        if (measured.size() != 1 || !measured.get(0).is(Phase.Trait.STEADY) || run.has(Phase.Trait.FAULT)) {
            return 0;
        }
        double[] points = run.timeline()
                .between(figure, measured.get(0).startSeconds(), measured.get(0).endSeconds());
        int size = points.length / BATCHES;
        if (size == 0) {
            return 0;
        }
        double[] means = IntStream.range(0, BATCHES)
                .mapToDouble(batch -> StatUtils.mean(points, batch * size, size))
                .toArray();
        return BATCH_QUANTILE * Math.sqrt(StatUtils.variance(means) / BATCHES);
    }

    private Judgement heedingChecks(Judgement judged) {
        if (run.environment().emulated()) {
            return judged.ruled(Verdict.UNKNOWN, Cause.IN_DOUBT, "an emulated CPU shows function, and never speed");
        }
        Judgement held = judged.verdict() == Verdict.MISSED
                ? judged
                : shortfall(judged.objective())
                        .map(why -> judged.ruled(Verdict.MISSED, Cause.CARRIED_LESS, why))
                        .orElse(judged);
        if (held.verdict() == Verdict.MISSED) {
            List<String> slow = lostMessages(run) ? List.of() : slowGroups();
            if (slow.stream().anyMatch(group -> isOfGroup(held.objective(), group))) {
                // Neither a warm run nor an idle host would shorten that group's work.
                return held;
            }
            if (!slow.isEmpty() && judged.verdict() != Verdict.MISSED) {
                return held.ruled(
                        Verdict.UNKNOWN,
                        Cause.IN_DOUBT,
                        "the system served fewer reads than asked for, since group " + slow.get(0)
                                + " fell behind; give that group what it needs");
            }
            return handicap(run)
                    .filter(why -> !isOutOfReach(held.objective()) && !lostMessages(run))
                    .map(why -> held.ruled(Verdict.UNKNOWN, Cause.IN_DOUBT, why))
                    .orElse(held);
        }
        return disbelief(held.objective())
                .map(why -> held.ruled(Verdict.UNKNOWN, Cause.IN_DOUBT, why))
                .orElse(held);
    }

    /** The groups whose own work, and nothing else, saturated the run. */
    private List<String> slowGroups() {
        return run.measuredPhases().stream()
                .flatMap(phase -> Stream.ofNullable(phase.bottleneck()))
                .filter(found -> found.groupsAlone() && run.found(Check.Finding.CONSUMERS_BEHIND))
                .flatMap(found -> found.groups().stream())
                .map(Bottleneck.GroupLimit::group)
                .toList();
    }

    /** Whether the figure is that group's, or a sum that it is part of. */
    private boolean isOfGroup(Objective objective, String group) {
        String figure = objective.figure();
        String source = figure.substring(Declarations.withoutSource(figure).length());
        return run.metric(figure).is(Metric.Trait.OF_CONSUMERS)
                && (source.isEmpty() || ("@" + group + "/").startsWith(source + "/"));
    }

    /** No objective is met by carrying less. A throughput already lacks what was not sent. */
    private Optional<String> shortfall(Objective objective) {
        if (lostMessages(run)) {
            return Optional.of("messages failed, or were lost or damaged");
        }
        Metric metric = run.metric(objective.figure());
        boolean showsIt = metric.is(Metric.Trait.THROUGHPUT) && !metric.is(Metric.Trait.OF_CAPACITY);
        return run.found(Check.Finding.SATURATED) && !run.outranTarget() && !showsIt
                ? Optional.of((run.found(Check.Finding.CONSUMERS_BEHIND) ? "the consumers" : "the system")
                        + " did not keep up with the load")
                : Optional.empty();
    }

    /** Beyond what a planned fault excuses. */
    public static boolean lostMessages(RunResult run) {
        Totals totals = run.totals();
        return failedCheck(run).isPresent()
                && (totals.lost() + totals.damaged() + totals.abortedReceived() > 0
                        || Stream.of(Names.FAILED, Names.OPERATIONS_FAILED)
                                .anyMatch(name -> run.figure(name).orElse(0.0) > 0));
    }

    /** What makes a system look worse than it is. An objective that is met in spite of it stays met. */
    public static Optional<String> handicap(RunResult run) {
        if (run.found(Check.Finding.COLD) || hadOldQueue(run)) {
            return Optional.of("the run was not yet warm; use --warmup auto, or state a longer one");
        }
        if (run.found(Check.Finding.SHARED_HOST)) {
            return Optional.of("other work shared the host; run it on an idle one");
        }
        return Optional.of("the generator's own delays are in the figure; do as the generator check says")
                .filter(why -> run.found(Check.Finding.GENERATOR_LIMITED));
    }

    /** Not even the fastest message met the bound, or the load that was asked for does not. */
    private boolean isOutOfReach(Objective objective) {
        Metric metric = run.metric(objective.figure());
        if (Cost.followsTheLoad(run, metric.name())) {
            return true;
        }
        if (metric.is(Metric.Trait.THROUGHPUT)) {
            return !run.closedLoop() && run.search().isEmpty() && !run.found(Check.Finding.SATURATED);
        }
        return Declarations.origins(metric.name())
                .flatMap(latency -> run.figure(Statistic.FASTEST.of(latency)).stream())
                .anyMatch(fastest -> !objective.isFloor() && !objective.allows(fastest));
    }

    /** What may make a system look better than it is. */
    private Optional<String> disbelief(Objective objective) {
        if (run.metric(objective.figure()).is(Metric.Trait.OF_CAPACITY)
                && run.found(Check.Finding.CAPACITY_DISPROVED)) {
            return Optional.of("the rate that the search found did not hold; run it again");
        }
        if (run.spec().labels().containsKey(Probe.RAN_AS)) {
            return Optional.of("the run did not use the transport asked for");
        }
        if (hadOldQueue(run) && isAboveTheLoad(objective)) {
            return Optional.of("a queue left from the warm-up adds to the rate; use --warmup auto");
        }
        return failedCheck(run).map(check -> "the run failed its " + check.name() + " check");
    }

    private static boolean hadOldQueue(RunResult run) {
        return run.found(Check.Finding.SATURATED) && run.outranTarget();
    }

    /** A floor under a throughput that the rate asked for does not reach. */
    private boolean isAboveTheLoad(Objective objective) {
        Metric metric = run.metric(objective.figure());
        return objective.isFloor()
                && metric.is(Metric.Trait.THROUGHPUT)
                && run.figure(objective.figure())
                        .filter(value -> objective.allows(atTarget(metric, value)))
                        .isEmpty();
    }

    public static Optional<Check> failedCheck(RunResult run) {
        return run.checks().stream()
                .filter(check -> check.verdict() == Check.Verdict.FAIL)
                .findFirst();
    }
}
