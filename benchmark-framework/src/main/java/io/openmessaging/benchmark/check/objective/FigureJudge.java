package io.openmessaging.benchmark.check.objective;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges an objective by a set of figures alone, whatever became of the run or the trial that they are from. */
public final class FigureJudge {
    private final Map<String, Double> figures;
    private final Map<String, List<Percentile>> curves;

    public FigureJudge(Map<String, Double> figures, Map<String, List<Percentile>> curves) {
        this.figures = figures;
        this.curves = curves;
    }

    public Judgement judge(Objective wanted) {
        Objective objective = fitted(wanted);
        String figure = objective.figure();
        Double value = figures.get(figure);
        if (value == null) {
            return withoutValue(objective);
        }
        Judgement judged = PercentileInterval.of(figure, figures, curves)
                .map(interval -> sampled(objective, value, interval))
                .orElseGet(() -> Judgement.exact(objective, value));
        return judged.verdict() != Judgement.Verdict.MISSED && isReachedByUnsent(figure)
                ? judged.ruled(
                        Judgement.Verdict.MISSED,
                        Judgement.Cause.CARRIED_LESS,
                        "the figure leaves out the messages that were never sent")
                : judged;
    }

    /**
     * The first objective that says the load is too high. Less load is no way to meet a floor under throughput, or a
     * bound on a cost or on a figure that these lack, so those are passed over.
     *
     * @param withRoom whether the figure's interval must meet the bound too, so that a longer run will as well
     */
    public Optional<Judgement> firstLimitReached(List<Objective> objectives, Declarations declared, boolean withRoom) {
        return objectives.stream()
                .filter(objective -> worsensWithLoad(objective, declared))
                .map(this::judge)
                .filter(judged -> judged.verdict() == Judgement.Verdict.MISSED
                        || (judged.value() != null && !judged.objective().allows(judged.value()))
                        || (withRoom
                                && judged.high() != null
                                && !judged.objective().allows(judged.high())))
                .findFirst();
    }

    private static boolean worsensWithLoad(Objective objective, Declarations declared) {
        Optional<Metric> metric = declared.find(objective.figure());
        return objective.isFloor()
                ? metric.map(Metric::symptom).isPresent()
                : metric.filter(known -> known.is(Metric.Trait.OF_CAPACITY)
                                || known.unit().equals("ns"))
                        .isEmpty();
    }

    private Judgement withoutValue(Objective objective) {
        Double least = figures.get(Figures.atLeast(objective.figure()));
        if (least != null && Declarations.statistic(objective.figure()).isEmpty()) {
            return byLowerBound(objective, least);
        }
        if (has(objective.figure())) {
            // They never finished, so they are beyond any bound.
            return Judgement.withoutValue(
                    objective,
                    Judgement.Verdict.MISSED,
                    Judgement.Cause.CARRIED_LESS,
                    "it falls among messages that never arrived");
        }
        return Judgement.withoutValue(
                objective,
                Judgement.Verdict.UNKNOWN,
                Judgement.Cause.ABSENT,
                "the run has no such figure; "
                        + Spelling.nearMiss(objective.figure(), figures.keySet())
                                .map(meant -> "did you mean " + meant + "?")
                                .orElse("name one from the summary in its run.json"));
    }

    /** The cost of a fault, of which a part may have gone unseen. */
    private static Judgement byLowerBound(Objective objective, double least) {
        String known = "it is at least " + Numbers.number(least);
        return objective.isFloor() || objective.allows(least)
                ? Judgement.withoutValue(
                        objective,
                        Judgement.Verdict.UNKNOWN,
                        Judgement.Cause.IN_DOUBT,
                        known
                                + "; service must be back before the load ends, and keyless batches must not leave a partition idle for a second: set a keyDistributor, or bound FIGURE@STREAM")
                : Judgement.withoutValue(objective, Judgement.Verdict.MISSED, Judgement.Cause.CARRIED_LESS, known);
    }

    private static Judgement sampled(Objective objective, double value, PercentileInterval interval) {
        Judgement judged = Judgement.of(objective, value, interval.low(), interval.high());
        if (judged.verdict() != Judgement.Verdict.UNKNOWN) {
            return judged;
        }
        return judged.high() == null
                ? judged.ruled(
                        Judgement.Verdict.UNKNOWN,
                        Judgement.Cause.FEW_SAMPLES,
                        "this percentile needs " + Numbers.count(PercentileInterval.samplesToBound(objective.figure()))
                                + " samples or more; run longer, or bound a lower one")
                : judged.ruled(
                        Judgement.Verdict.UNKNOWN,
                        Judgement.Cause.VALUE,
                        "it is too near the bound to tell; run longer");
    }

    /** Messages without stamps have only the end-to-end latency by timestamp, so the bound is then on that. */
    private Objective fitted(Objective objective) {
        return ofOtherLatency(objective.figure(), Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP)
                .filter(standIn -> !has(objective.figure()) && has(standIn))
                .map(objective::on)
                .orElse(objective);
    }

    /** Unsent messages have no service time, yet a bound on it must not be met by sending less. */
    private boolean isReachedByUnsent(String figure) {
        return ofOtherLatency(figure, Names.SERVICE, Names.PUBLISH)
                .filter(ofAll -> figures.containsKey(Figures.atLeast(ofAll)))
                .isPresent();
    }

    private static Optional<String> ofOtherLatency(String figure, String latency, String other) {
        return Declarations.origins(Declarations.withoutSource(figure))
                .filter(latency::equals)
                .map(origin -> other + figure.substring(origin.length()))
                .findFirst();
    }

    private boolean has(String figure) {
        return figures.containsKey(figure) || figures.containsKey(Figures.atLeast(figure));
    }
}
