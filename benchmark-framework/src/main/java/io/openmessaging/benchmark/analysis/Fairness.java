package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.analysis.cost.CostFairness;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What keeps a side whose figure is valid from being called better than another. Each answer is the reason. */
public final class Fairness {
    /** Shares of delivered messages that lie closer than this count as equal. */
    private static final double SAME_SHARE = 0.001;

    private static final double LONG_WARM_UP_SECONDS = 60;

    private Fairness() {}

    /** The sides that cannot be put in an order with the rest, by name. */
    public static Map<String, String> excluded(List<Side> sides, String metric) {
        List<Side> valid = sides.stream()
                .filter(side -> Comparisons.flaw(side, metric).isEmpty())
                .toList();
        // Whoever stands up to the strictest rival in each respect stands up to all.
        List<Side> strictest = Stream.of(
                        valid.stream()
                                .filter(side -> readsWithStamps(side, true))
                                .findFirst(),
                        valid.stream().filter(side -> !isClosedLoop(side)).findFirst(),
                        valid.stream().filter(side -> !readsShortened(side)).findFirst(),
                        valid.stream().min(Comparator.comparingDouble(Fairness::failedShare)),
                        valid.stream().max(Comparator.comparingDouble(side -> DeliveredShare.of(side, metric))))
                .flatMap(Optional::stream)
                .toList();
        // Bills can lack different parts, so none is the strictest.
        List<Side> rivals =
                !valid.isEmpty() && valid.get(0).metric(metric).is(Metric.Trait.OF_PRICE) ? valid : strictest;
        Map<String, String> excluded = new LinkedHashMap<>();
        for (Side side : sides) {
            Comparisons.flaw(side, metric)
                    .or(() -> rivals.stream()
                            .flatMap(rival ->
                                    laxerMethod(side, rival, metric).or(() -> shortfall(side, rival, metric)).stream())
                            .findFirst())
                    .or(() -> doubt(side, metric))
                    .ifPresent(reason -> excluded.put(side.name(), reason));
        }
        return excluded;
    }

    /** Nothing failed, but the figure may describe something other than the system. */
    public static Optional<String> doubt(Side side, String metric) {
        return doubt(side, metric, true);
    }

    /** Without the doubts that can only have made the side slower. */
    static Optional<String> doubtInItsFavour(Side side, String metric) {
        Metric judged = side.metric(metric);
        return doubt(side, metric, !MainFigures.isWait(judged) && !judged.is(Metric.Trait.THROUGHPUT));
    }

    private static Optional<String> doubt(Side side, String metric, boolean handicapsCount) {
        if (Difference.buildsOf(side).size() > 1) {
            return Optional.of("the jars of the driver changed between the runs of " + side.name() + "; run it again");
        }
        for (RunResult run : side.runsWith(metric)) {
            Optional<String> ofFaults = FaultRecord.doubtIn(run);
            if (ofFaults.isPresent()) {
                return Optional.of("in " + side.name() + ", " + ofFaults.get());
            }
            if (Cost.followsTheLoad(run, metric)) {
                continue;
            }
            if (handicapsCount && run.found(Check.Finding.COLD)) {
                return Optional.of(side.name() + " was still cold; use --warmup auto, or state a longer one");
            }
            if (run.found(Check.Finding.SATURATED) && run.outranTarget()) {
                return Optional.of(side.name() + " had a queue left from its warm-up; use --warmup auto");
            }
            if (handicapsCount && run.found(Check.Finding.SHARED_HOST)) {
                return Optional.of(side.name() + " shared its host with other work; run both sides on an idle one");
            }
            if (MainFigures.isWait(run.metric(metric)) && run.found(Check.Finding.GENERATOR_LIMITED)) {
                return Optional.of("the generator's own delays are in the latencies of " + side.name()
                        + "; do as its generator check says");
            }
            if (Figures.isThin(metric, run.summary())) {
                return Optional.of(side.name() + " has too few samples for " + metric
                        + "; run for longer, or name a lower percentile with --metric");
            }
        }
        return Optional.empty();
    }

    /** A result from before compilers were watched, with a short warm-up, is no match for one that is known to be warm. */
    static Optional<String> perhapsCold(Side side, Side rival) {
        RunResult run = side.runs().get(0);
        double warmUp = Phase.secondsOf(run.phasesWith(Phase.Trait.WARMS_UP));
        return !watchedCompilers(side)
                        && watchedCompilers(rival)
                        && !run.startedAt().isEmpty()
                        && warmUp < LONG_WARM_UP_SECONDS
                ? Optional.of(side.name() + " may have been cold: its warm-up was short and unchecked; run it again")
                : Optional.empty();
    }

    private static boolean watchedCompilers(Side side) {
        return side.runs().stream()
                .anyMatch(run -> run.figure(Telemetry.GENERATOR_COMPILER).isPresent());
    }

    /** The side was measured in a way that misses some of what the rival is charged with. */
    public static Optional<String> laxerMethod(Side side, Side rival, String metric) {
        if (readsWithStamps(side, false) && readsWithStamps(rival, true)) {
            return Optional.of("the messages of " + side.name() + " had no stamps and those of " + rival.name()
                    + " had, so they were measured in different ways; set stampMessages=false for both");
        }
        if (metric.equals(Names.RECOVERY) && provesFaults(side) && !provesFaults(rival)) {
            return Optional.of(
                    rival.name() + " is from a release that timed recovery from the fault's start; run it again");
        }
        return side.metric(metric).is(Metric.Trait.FROM_DUE_TIME) && isClosedLoop(side) && !isClosedLoop(rival)
                ? Optional.of(
                        rival.name() + " times from the due time and " + side.name() + ", a closed loop, from the send")
                : CostFairness.billsLess(side, rival, metric);
    }

    /** The side did less of its job than the rival. It can still lose. */
    static Optional<String> shortfall(Side side, Side rival, String metric) {
        if (failedShare(side) > failedShare(rival)) {
            return side.describeFailures().map(failures -> failures + ", so it cannot win");
        }
        if (readsShortened(side) && !readsShortened(rival)) {
            return Optional.of(side.name() + " delivered only a part of each payload, so it cannot win");
        }
        if (Names.isServiceTime(metric) && MainFigures.isWait(side.metric(metric)) && leftUnsent(side, metric)) {
            return Optional.of(side.name() + " never sent some of what was due, which " + metric
                    + " leaves out, so it cannot win");
        }
        double own = DeliveredShare.of(side, metric);
        double other = DeliveredShare.of(rival, metric);
        return own < other - SAME_SHARE
                ? Optional.of(side.name() + " delivered " + Numbers.percent(own) + " of what was due and "
                        + rival.name() + " " + Numbers.percent(other) + ", so it cannot win")
                : CostFairness.carriesLess(side, rival, metric);
    }

    private static boolean leftUnsent(Side side, String metric) {
        return side.runsWith(metric).stream()
                .flatMap(run -> Stream.of(Names.UNSENT, Names.NOT_BEGUN).flatMap(name -> run.figure(name).stream()))
                .anyMatch(count -> count > 0);
    }

    private static double failedShare(Side side) {
        return (double) side.failures().size() / side.runs().size();
    }

    /** Stamps make no difference where nothing is read. */
    private static boolean readsWithStamps(Side side, boolean stamped) {
        return side.runs().stream()
                .map(RunResult::totals)
                .anyMatch(totals -> totals.received() > 0 && totals.stamped() == stamped);
    }

    private static boolean readsShortened(Side side) {
        return side.runs().stream().anyMatch(run -> run.totals().shortened());
    }

    private static boolean provesFaults(Side side) {
        return side.runs().stream()
                .noneMatch(run -> run.has(Phase.Trait.FAULT) && run.faults().isEmpty());
    }

    private static boolean isClosedLoop(Side side) {
        return side.runs().stream().anyMatch(RunResult::closedLoop);
    }
}
