package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.analysis.Comparison.Verdict;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.study.StudyOutcome;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which sides meet, and judges each pair by the ratio of one figure. */
public final class Comparisons {
    private Comparisons() {}

    /**
     * At each workload and swept point, compares every system with the first. With only one system, compares each
     * swept point with the first of its workload. Two lone systems meet even if their workloads have different names.
     *
     * @param metric when empty, the one that the study named, or else the usual figure for each pair's kind of run
     */
    public static List<Comparison> of(List<Side> sides, Optional<String> metric) {
        List<Pair> found = new ArrayList<>();
        for (List<Side> alike : Side.byWorkload(sides)) {
            List<Pair> acrossSystems = within(alike, Side::swept);
            found.addAll(acrossSystems.isEmpty() ? within(alike, Side::workload) : acrossSystems);
        }
        if (found.isEmpty()
                && sides.size() == 2
                && sides.stream().allMatch(side -> side.aim().part().isEmpty())
                && !sides.get(0).system().equals(sides.get(1).system())) {
            found = within(sides, side -> "");
        }
        // Each part of a study answers a question of its own.
        Map<String, Long> counts = found.stream().collect(Collectors.groupingBy(Pair::part, Collectors.counting()));
        return found.stream()
                .map(pair -> between(
                        pair.baseline(),
                        pair.candidate(),
                        metric,
                        TInterval.confidenceOfEach(counts.getOrDefault(pair.part(), 1L))))
                .toList();
    }

    private static List<Pair> within(List<Side> sides, Function<Side, Object> group) {
        Map<Object, Side> baselines = new HashMap<>();
        List<Pair> pairs = new ArrayList<>();
        for (Side side : sides) {
            Side baseline = baselines.putIfAbsent(group.apply(side), side);
            if (baseline != null) {
                pairs.add(new Pair(baseline, side));
            }
        }
        return pairs;
    }

    /** For a comparison that stands alone. */
    public static Comparison between(Side baseline, Side candidate, Optional<String> wanted) {
        return between(baseline, candidate, wanted, TInterval.CONFIDENCE);
    }

    /** For two sides that the data picked out of so many, as a ranking's are: every pair of those counts. */
    public static Comparison among(int sides, Side baseline, Side candidate, String metric) {
        return between(baseline, candidate, Optional.of(metric), TInterval.confidenceOfEach(sides * (sides - 1L) / 2));
    }

    static Comparison between(Side baseline, Side candidate, Optional<String> wanted, double confidence) {
        return between(baseline, candidate, wanted, confidence, Fairness::doubt);
    }

    static Comparison between(
            Side baseline,
            Side candidate,
            Optional<String> wanted,
            double confidence,
            BiFunction<Side, String, Optional<String>> doubtInBaseline) {
        Metric judged = JudgedMetric.of(List.of(baseline, candidate), wanted);
        String metric = judged.name();
        Optional<String> doubt = doubtInBaseline
                .apply(baseline, metric)
                .or(() -> Fairness.doubt(candidate, metric))
                .or(() -> Fairness.perhapsCold(baseline, candidate))
                .or(() -> Fairness.perhapsCold(candidate, baseline));
        // An interval beside a run that is in doubt would read as a verdict.
        Estimate ratio = logRatio(baseline, candidate, metric, confidence)
                .map(interval -> interval.toEstimate(Math::exp))
                .map(found -> doubt.isEmpty() ? found : new Estimate(found.mean(), null, null, found.runs()))
                .orElse(null);
        // A cost is often zero, as when no partition was out, and then only the difference has a meaning. A latency
        // never is.
        Estimate excess = ratio == null && judged.better() == Metric.Better.LOWER && !MainFigures.isWait(judged)
                ? excess(baseline, candidate, metric, confidence)
                        .map(found -> doubt.isEmpty() ? found : new Estimate(found.mean(), null, null, found.runs()))
                        .orElse(null)
                : null;
        Ruling byFigures = excess == null
                ? byFigures(ratio, 1, judged.better(), doubt)
                : byFigures(excess, 0, judged.better(), doubt);
        Ruling ruling = objection(baseline, candidate, metric, byFigures.verdict())
                .map(reason -> new Ruling(Verdict.INVALID, reason))
                .orElse(byFigures);
        return new Comparison(
                metric,
                baseline.name(),
                candidate.name(),
                ratio == null ? null : ratio.mean(),
                ratio == null ? null : ratio.low(),
                ratio == null ? null : ratio.high(),
                excess,
                confidence,
                ruling.verdict(),
                ruling.reason(),
                Stream.of(baseline, candidate)
                        .flatMap(side -> side.describeFailures().stream())
                        .toList(),
                pairedLogRatios(baseline, candidate, metric).length > 0,
                Estimate.of(baseline, metric).orElse(null),
                Estimate.of(candidate, metric).orElse(null),
                Difference.between(baseline, candidate));
    }

    /** The estimate is a ratio, which is 1 for sides that are {@code alike}, or a difference, which is 0. */
    private static Ruling byFigures(@Nullable Estimate ratio, int alike, Metric.Better better, Optional<String> doubt) {
        if (ratio == null) {
            return new Ruling(Verdict.INVALID, "a ratio needs figures above zero");
        }
        if (ratio.low() == null || ratio.high() == null) {
            return new Ruling(
                    Verdict.INCONCLUSIVE,
                    doubt.orElse("an interval needs " + TInterval.MIN_RUNS + " runs a side; use --repeats "
                            + TInterval.MIN_RUNS + " or more"));
        }
        if (alike == 0 && ratio.low() == 0 && ratio.high() == 0) {
            return new Ruling(Verdict.INCONCLUSIVE, "every run gave the same");
        }
        if (ratio.low() <= alike && ratio.high() >= alike) {
            return new Ruling(
                    Verdict.INCONCLUSIVE,
                    "the interval holds " + alike
                            + ", which does not show that the sides are equal; more repeats narrow it");
        }
        return new Ruling(
                switch (better) {
                    case HIGHER -> ratio.mean() > alike ? Verdict.BETTER : Verdict.WORSE;
                    case LOWER -> ratio.mean() < alike ? Verdict.BETTER : Verdict.WORSE;
                    case NEITHER -> Verdict.DIFFERENT;
                },
                "");
    }

    /** Why the verdict that the figures give cannot stand. A candidate that fell short is worse, or else invalid. */
    private static Optional<String> objection(Side baseline, Side candidate, String metric, Verdict verdict) {
        return Fairness.laxerMethod(baseline, candidate, metric)
                .or(() -> Fairness.laxerMethod(candidate, baseline, metric))
                .or(() -> flaw(baseline, metric))
                .or(() -> flaw(candidate, metric))
                .or(() -> verdict == Verdict.WORSE
                        ? Fairness.shortfall(baseline, candidate, metric)
                        : Fairness.shortfall(candidate, baseline, metric));
    }

    /** The candidate's mean less the baseline's, with Welch's interval. Empty unless both sides have figures. */
    private static Optional<Estimate> excess(Side baseline, Side candidate, String metric, double confidence) {
        double[] before = baseline.values(metric);
        double[] after = candidate.values(metric);
        return Math.min(before.length, after.length) == 0
                ? Optional.empty()
                : Optional.of(TInterval.ofDifference(before, after)
                        .widened(confidence, 0)
                        .toEstimate(DoubleUnaryOperator.identity()));
    }

    /** Empty unless both sides have figures, all above zero. */
    static Optional<TInterval> logRatio(Side baseline, Side candidate, String metric, double confidence) {
        double[] before = baseline.values(metric);
        double[] after = candidate.values(metric);
        if (Math.min(before.length, after.length) == 0
                || DoubleStream.concat(Arrays.stream(before), Arrays.stream(after))
                        .anyMatch(value -> value <= 0)) {
            return Optional.empty();
        }
        double[] pairs = pairedLogRatios(baseline, candidate, metric);
        TInterval interval = pairs.length > 0
                ? TInterval.ofMean(pairs)
                : TInterval.ofDifference(TInterval.logs(before), TInterval.logs(after));
        return Optional.of(interval.widened(
                confidence, Math.log(Math.max(baseline.resolution(metric), candidate.resolution(metric)))));
    }

    /** Empty unless both sides come from the same commands, with one run for each repeat. */
    private static double[] pairedLogRatios(Side baseline, Side candidate, String metric) {
        Map<Repeat, Double> before = byRepeat(baseline, metric);
        Map<Repeat, Double> after = byRepeat(candidate, metric);
        if (!studies(before).equals(studies(after))) {
            return new double[0];
        }
        return before.entrySet().stream()
                .filter(run -> after.containsKey(run.getKey()))
                .mapToDouble(run -> Math.log(Objects.requireNonNull(after.get(run.getKey())) / run.getValue()))
                .toArray();
    }

    private static Map<Repeat, Double> byRepeat(Side side, String metric) {
        Map<Repeat, Double> values = new LinkedHashMap<>();
        for (RunResult run : side.runsWith(metric)) {
            Placement place = run.placement();
            if (values.put(
                            new Repeat(place.study(), place.repeat()),
                            run.figure(metric).orElseThrow())
                    != null) {
                return Map.of();
            }
        }
        return values;
    }

    private static Set<String> studies(Map<Repeat, Double> runs) {
        return runs.keySet().stream().map(Repeat::study).collect(Collectors.toSet());
    }

    /** Why this side's figure cannot be believed. A run that was cut short from outside is merely left out. */
    public static Optional<String> flaw(Side side, String metric) {
        for (RunResult run : side.runs()) {
            if (run.status() == Status.FAILED && !StudyOutcome.wasCompleted(run, side.runs())) {
                return Optional.of("a run of " + side.name() + " failed");
            }
            if (!run.completed()) {
                continue;
            }

            for (Check check : run.checks()) {
                if (check.verdict() == Check.Verdict.FAIL) {
                    return Optional.of(side.name() + " failed the " + check.name() + " check");
                }
            }
            if (run.environment().emulated()) {
                return Optional.of(side.name() + " ran on an emulated CPU, which shows function and never speed");
            }
            if (run.figure(Figures.atLeast(metric)).isPresent()) {
                return Optional.of(side.name()
                        + (Declarations.statistic(metric).isPresent()
                                ? " left so much unsent, failed or undelivered that its "
                                : " did not show all that its faults cost, so its ")
                        + metric + " has only a lower bound");
            }
            if (run.metric(metric).is(Metric.Trait.OF_PRICE)
                    && (run.figure(Names.COST_PER_HOUR).isEmpty() || Cost.isMonthly(metric))
                    && run.figure(metric).isEmpty()) {
                return Optional.of(side.name() + " has no price; give it one with report --prices");
            }
            if (run.figure(metric).isEmpty()) {
                return Optional.of("a run of " + side.name() + " has no " + metric
                        + Spelling.nearMiss(metric, run.summary().keySet())
                                .map(name -> "; did you mean " + name + "?")
                                .orElse(""));
            }
            Optional<String> bias = bias(run, run.metric(metric));
            if (bias.isPresent()) {
                return Optional.of(side.name() + bias.get());
            }
        }
        return side.runsWith(metric).isEmpty() ? Optional.of(side.name() + " has no completed run") : Optional.empty();
    }

    /** Why one figure of a run that passed does not mean what its name says. */
    private static Optional<String> bias(RunResult run, Metric metric) {
        if (run.spec().labels().containsKey(Probe.RAN_AS)) {
            return Optional.of(" did not use the transport asked for");
        }
        if (metric.is(Metric.Trait.OF_CAPACITY) && run.found(Check.Finding.CAPACITY_DISPROVED)) {
            return Optional.of(" did not hold the rate that its search found");
        }
        if (Cost.needsList(metric.name()) && run.found(Check.Finding.SATURATED)) {
            return Optional.of(" did not keep to the load, so its cost is that of other traffic");
        }
        if (metric.is(Metric.Trait.OF_DRAIN)
                && run.found(Check.Finding.SATURATED)
                && !run.found(Check.Finding.CONSUMERS_BEHIND)) {
            return Optional.of(" had late producers, whose messages drew out the drain");
        }
        if (metric.is(Metric.Trait.LATENCY)
                && metric.is(Metric.Trait.OF_CONSUMERS)
                && run.totals().unread() > 0) {
            return Optional.of(" left its slowest messages unread");
        }
        return MainFigures.isWait(metric) && run.found(Check.Finding.SATURATED)
                ? Optional.of(" was saturated, so its latencies describe a queue")
                : Optional.empty();
    }

    private record Pair(Side baseline, Side candidate) {
        String part() {
            return baseline.aim().part();
        }
    }

    private record Ruling(Verdict verdict, String reason) {}

    private record Repeat(String study, int number) {}
}
