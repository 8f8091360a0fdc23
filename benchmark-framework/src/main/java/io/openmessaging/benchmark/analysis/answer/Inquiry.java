package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Draws the conclusions from the sides that ran one workload. The shape of the runs decides which apply. */
final class Inquiry {
    private static final int MAX_ALIKE = 4;
    private static final String NO_LIST =
            "there is no price list; price these results with: bin/benchmark report DIR --prices FILE --results NEW";

    private final Findings findings;
    private final List<Side> sides;
    private final WorkloadFindings workload;
    private final List<NamedRun> runs;

    Inquiry(Findings findings, List<Side> sides) {
        this.findings = findings;
        this.sides = sides;
        workload = findings.workload(sides.get(0));
        runs = sides.stream().flatMap(side -> findings.runs(side).stream()).toList();
    }

    /** The losers of a choice miss and saturate by design, so the choice is all that is said of them. */
    List<Conclusion> conclusions(List<Choice> choices) {
        List<Conclusion> chosen = choices.stream()
                .filter(choice -> choice.workload().equals(workload.name()))
                .flatMap(choice -> Stream.<Conclusion>concat(
                        Stream.of(new Conclusion.Chosen(choice)),
                        MonthlyCost.of(choice, sides).filter(cost -> cost.base().isWanted()).stream()))
                .toList();
        return chosen.isEmpty() ? conclusions() : chosen;
    }

    private List<Conclusion> conclusions() {
        Optional<FaultOutcome> faults = FaultOutcome.of(sides);
        Optional<Compliance> compliance = Compliance.of(sides);
        List<Conclusion> all = new ArrayList<>();
        if (runs.stream().noneMatch(NamedRun::isValid)) {
            all.add(new Conclusion.NoValidRun(runs.get(0), runs.size()));
            compliance
                    .filter(found -> !found.with(Judgement.Verdict.MISSED).isEmpty())
                    .ifPresent(all::add);
            faults.ifPresent(all::add);
            return all;
        }
        Optional<Conclusion> fellBack = fellBack();
        fellBack.ifPresent(all::add);
        boolean ofFaultsAlone = faults.isPresent() && FaultOutcome.isAllThatCompares(sides);
        if (!ofFaultsAlone && (fellBack.isEmpty() || sides.size() > 2)) {
            all.addAll(asked());
        }
        // Where nothing is compared, the faults are what the run was made for.
        faults.ifPresent(found -> all.add(sides.size() == 1 && fellBack.isEmpty() ? 0 : all.size(), found));
        compliance.ifPresent(found -> {
            all.removeIf(said -> said instanceof Conclusion.Measured figure
                    && found.bounds(figure.score().metric()));
            // A search meets its objectives by design, and its answer is how much it carried.
            boolean carried =
                    runs.stream().allMatch(run -> !run.result().search().isEmpty())
                            && found.with(Judgement.Verdict.MISSED).isEmpty();
            all.add(carried || ofFaultsAlone || fellBack.isPresent() ? all.size() : 0, found);
        });
        sides.stream()
                .filter(side -> !side.failures().isEmpty()
                        && side.failures().size() < side.runs().size())
                .limit(MAX_ALIKE)
                .forEach(side -> all.add(new Conclusion.FailedAttempts(side)));
        return all;
    }

    /** On the judged figure, and then on each other that the study asks about. */
    private List<Conclusion> asked() {
        List<String> names = Stream.concat(Stream.of(workload.judged().name()), sides.get(0).aim().figures().stream())
                .distinct()
                .toList();
        List<Conclusion> all = new ArrayList<>(about(names.stream()
                .filter(name -> !Cost.isMonthly(name))
                .map(findings::metric)
                .toList()));
        boolean monthly = names.contains(Names.COST_PER_MONTH);
        MonthlyCost.of(sides)
                .filter(cost -> monthly || cost.base().isWanted())
                .map(Conclusion.class::cast)
                .or(() -> Optional.of(new Conclusion.NoFigure(findings.metric(Names.COST_PER_MONTH), NO_LIST))
                        .filter(none -> monthly))
                .ifPresent(cost -> all.add(Cost.isMonthly(names.get(0)) ? 0 : all.size(), cost));
        return all;
    }

    private List<Conclusion> about(List<Metric> metrics) {
        boolean unpriced = runs.stream().noneMatch(run -> run.summary().containsKey(Names.COST_PER_HOUR));
        Predicate<Metric> needsPrice = metric -> unpriced && metric.is(Metric.Trait.OF_PRICE);
        List<Conclusion> all = new ArrayList<>();
        if (metrics.stream().anyMatch(needsPrice)) {
            all.add(new Conclusion.NoPrice());
        }
        metrics.stream()
                .filter(needsPrice.negate())
                .forEach(metric -> all.addAll(sides.size() == 1 ? List.of(alone(metric)) : several(metric)));
        if (!unpriced
                && sides.size() == 1
                && !sides.get(0).aim().figures().isEmpty()
                && metrics.stream().anyMatch(metric -> metric.is(Metric.Trait.OF_PRICE))) {
            all.add(new Conclusion.NoRival());
        }
        return all;
    }

    private Optional<Conclusion> fellBack() {
        return sides.stream()
                .filter(side -> ranAs(side).isPresent())
                .findFirst()
                .map(side -> {
                    String what = ranAs(side).orElseThrow();
                    boolean alike = sides.stream()
                            .allMatch(other -> ranAs(other).isPresent()
                                    || other.spec().driver().asMap().values().stream()
                                            .anyMatch(value -> what.equalsIgnoreCase(String.valueOf(value))));
                    return new Conclusion.FellBack(side, what, sides.size(), alike);
                });
    }

    private static Optional<String> ranAs(Side side) {
        return Optional.ofNullable(side.spec().labels().get(Probe.RAN_AS));
    }

    private Conclusion alone(Metric metric) {
        Side side = sides.get(0);
        if (runs.get(0).isTest()) {
            return new Conclusion.Tested(findings.worstRun(side));
        }
        Optional<Score> rate = workload.score(side, Names.PUBLISH_RATE)
                .or(() -> workload.score(side, Names.CONSUME_RATE))
                .filter(score -> score.flaw() == null);
        for (RunResult run : rate.isPresent() ? side.runs() : List.<RunResult>of()) {
            for (Check check : run.checks()) {
                if (check.findings().contains(Check.Finding.SATURATED)) {
                    // The mean rate says nothing of one stream, of one step of a schedule, or of consumers that fell
                    // behind.
                    boolean steady = run.steadyTarget().isPresent()
                            && run.streams().isEmpty()
                            && !run.found(Check.Finding.CONSUMERS_BEHIND);
                    return new Conclusion.FellBehind(side, rate.filter(score -> steady), check);
                }
            }
        }
        Optional<String> flaw = Comparisons.flaw(side, metric.name());
        if (flaw.isPresent()) {
            return new Conclusion.NoFigure(metric, flaw.get());
        }
        Score score = Score.of(sides, metric).get(0);
        if (List.of(Names.MAX_RATE, Names.MAX_SCALE).contains(metric.name()) && score.isValid()) {
            RunResult run = side.runsWith(metric.name()).get(0);
            return new Conclusion.Capacity(
                    Score.of(sides, findings.metric(Names.MAX_RATE)).get(0),
                    Score.of(sides, findings.metric(Names.MAX_SCALE)).stream().findFirst(),
                    run.figure(Names.MAX_RATE)
                            .flatMap(found -> SearchStep.lowestFailure(
                                    run.search(), run.steadyTarget().orElse(found))));
        }
        return new Conclusion.Measured(score, rate.filter(found -> MainFigures.isWait(metric)));
    }

    private List<Conclusion> several(Metric metric) {
        List<Comparison> comparisons = comparisons(metric);
        List<Score> scores = Score.of(sides, metric);
        List<Conclusion> curves = List.copyOf(
                Curve.of(findings, workload, scores).stream().limit(MAX_ALIKE).toList());
        boolean oneSystem = sides.stream().map(findings::system).distinct().count() == 1;
        boolean priced = metric.is(Metric.Trait.OF_PRICE);
        if (sides.size() == 2 && comparisons.size() == 1 && !priced) {
            Comparison only = comparisons.get(0);
            // Two swept values without a verdict still have their figures.
            if (!oneSystem || only.hasInterval() || !only.valid()) {
                return Stream.concat(Stream.of(new Conclusion.Compared(metric, only)), curves.stream())
                        .toList();
            }
        }
        boolean oneBaseline =
                comparisons.stream().map(Comparison::baseline).distinct().count() == 1;
        boolean ofVariants = sides.stream().map(Side::variant).distinct().count() == sides.size();
        if (ofVariants && oneBaseline && !priced) {
            return List.of(new Conclusion.AgainstBaseline(metric, comparisons));
        }
        List<Conclusion> all = new ArrayList<>(curves.isEmpty() ? List.of(best(metric, scores, comparisons)) : curves);
        if (!oneBaseline && !priced) {
            SystemPair.of(findings, comparisons).stream().limit(MAX_ALIKE).forEach(all::add);
        }
        return all;
    }

    private Conclusion best(Metric metric, List<Score> scores, List<Comparison> comparisons) {
        Map<String, String> excluded = Fairness.excluded(sides, metric.name());
        if (excluded.size() == sides.size()) {
            return new Conclusion.NoFigure(metric, excluded.values().iterator().next());
        }
        // The page's ranking has only its own stricter test, and the answer must agree with it.
        return Best.of(metric, scores, workload.ranking().isPresent() ? List.of() : comparisons, excluded);
    }

    private List<Comparison> comparisons(Metric metric) {
        return metric.equals(workload.judged())
                ? findings.comparisons().stream()
                        .filter(each ->
                                sides.stream().anyMatch(side -> side.name().equals(each.candidate())))
                        .toList()
                : Comparisons.of(sides, Optional.of(metric.name()));
    }
}
