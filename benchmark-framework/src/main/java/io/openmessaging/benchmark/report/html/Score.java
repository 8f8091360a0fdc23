package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.report.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One side's estimate of one figure.
 *
 * @param flaw why it is no valid answer, if it is not
 */
record Score(
        Side side,
        Measure measure,
        Estimate estimate,
        @Nullable String flaw) {
    static Optional<Score> of(Side side, Measure measure) {
        return Estimate.of(side, measure.name())
                .map(estimate -> new Score(
                        side,
                        measure,
                        estimate,
                        Comparisons.flaw(side, measure.name()).orElse(null)));
    }

    /** Side by side, a score is valid only if it is fair to the others. */
    static List<Score> of(List<Side> sides, Measure measure) {
        Map<String, String> excluded = Fairness.excluded(sides, measure.name());
        return sides.stream()
                .flatMap(side -> Estimate.of(side, measure.name())
                        .map(estimate -> new Score(side, measure, estimate, excluded.get(side.name())))
                        .stream())
                .toList();
    }

    /** Among the valid ones. Empty for a figure that has no better or worse. */
    static Optional<Score> best(List<Score> scores) {
        return scores.stream()
                .filter(score -> score.isValid() && score.direction() != Yardstick.Direction.NONE)
                .max(Comparator.comparingDouble(Score::merit));
    }

    private Yardstick.Direction direction() {
        return Yardstick.direction(measure.name());
    }

    /** Higher for the better score. */
    double merit() {
        return direction() == Yardstick.Direction.HIGHER ? mean() : -mean();
    }

    boolean isValid() {
        return flaw == null;
    }

    double mean() {
        return estimate.mean();
    }

    boolean isThin() {
        return side.runsWith(measure.name()).stream().anyMatch(run -> measure.isThin(run.summary()));
    }

    /** Such as "4.21 ms (95% interval 4.02 to 4.41)". */
    String amount() {
        return measure.amount(mean())
                + Words.interval(estimate.low(), estimate.high())
                        .map(range -> " (95% interval " + range + ")")
                        .orElse("");
    }

    String number() {
        return Text.number(mean()) + (isThin() ? Measure.THIN_MARK : "");
    }

    Chart.Point point(double x) {
        String runs = Words.count(estimate.runs(), "run");
        if (flaw != null) {
            return new Chart.Point(x, mean(), estimate.low(), estimate.high(), true, "not valid", flaw);
        }
        String doubt = isThin() ? "too few samples" : null;
        return new Chart.Point(
                x,
                mean(),
                estimate.low(),
                estimate.high(),
                doubt != null,
                doubt,
                doubt == null ? runs : runs + ", " + doubt);
    }

    /** How to read a chart of these scores. */
    static String key(List<Score> scores) {
        List<String> parts = new ArrayList<>();
        Yardstick.Direction direction = scores.get(0).direction();
        if (direction != Yardstick.Direction.NONE) {
            parts.add(direction == Yardstick.Direction.HIGHER ? "Higher is better." : "Lower is better.");
        }
        if (scores.stream().anyMatch(score -> score.estimate.low() != null)) {
            parts.add("Whiskers are 95% intervals over runs.");
        }
        if (scores.stream().anyMatch(score -> !score.isValid())) {
            parts.add("Hollow: not valid, because a run broke, is in doubt, was saturated or delivered less.");
        }
        if (scores.stream().anyMatch(Score::isThin)) {
            parts.add("Hollow: too few samples for this percentile.");
        }
        return String.join(" ", parts);
    }
}
