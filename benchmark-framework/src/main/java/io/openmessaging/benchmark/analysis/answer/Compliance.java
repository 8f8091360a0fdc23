package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How sides stand to their objectives.
 *
 * @param sides those that have any; never empty
 * @param ofSeveral other sides ran too, so each must be named
 */
public record Compliance(List<Judged> sides, boolean ofSeveral) implements Conclusion {

    /** A side's judgements: the worst verdict first, and within a verdict the least room. */
    public record Judged(Side side, List<Judgement> judgements) {
        public Judgement worst() {
            return judgements.get(0);
        }

        public Metric metric(Judgement judgement) {
            return MainFigures.metric(side.runs(), judgement.objective().figure());
        }
    }

    static Optional<Compliance> of(List<Side> sides) {
        Comparator<Judgement> worstFirst = Comparator.comparing(Judgement::verdict)
                .reversed()
                .thenComparing(judgement -> share(judgement).orElse(Double.POSITIVE_INFINITY));
        List<Judged> judged = sides.stream()
                .map(side -> new Judged(
                        side, side.objectives().stream().sorted(worstFirst).toList()))
                .filter(side -> !side.judgements().isEmpty())
                .toList();
        return judged.isEmpty() ? Optional.empty() : Optional.of(new Compliance(judged, sides.size() > 1));
    }

    /** The margin as a share of the bound. Empty without a value, and for a bound of zero. */
    public static Optional<Double> share(Judgement judgement) {
        double bound = Math.abs(judgement.objective().bound());
        return Optional.ofNullable(judgement.margin())
                .filter(margin -> bound > 0)
                .map(margin -> margin / bound);
    }

    public List<Judged> with(Judgement.Verdict verdict) {
        return sides.stream().filter(side -> side.worst().verdict() == verdict).toList();
    }

    boolean bounds(Metric metric) {
        return sides.stream()
                .flatMap(side -> side.judgements().stream())
                .anyMatch(judgement -> judgement.value() != null
                        && judgement.objective().figure().equals(metric.name()));
    }
}
