package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.spi.Metric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which of several sides is best in one figure. A side is behind only if an interval shows it.
 *
 * @param leaders the best by its mean, and then those that cannot be told from it
 * @param behind from best to worst
 * @param excluded by a side's name, why it cannot be set beside these
 */
public record Best(Metric metric, List<Score> leaders, List<Score> behind, Map<String, String> excluded)
        implements Conclusion {

    /** At least one of the scores is valid. A verdict among those that are {@code shown} elsewhere also counts. */
    static Best of(Metric metric, List<Score> scores, List<Comparison> shown, Map<String, String> excluded) {
        List<Score> valid =
                scores.stream().filter(Score::isValid).sorted(Score.BEST_FIRST).toList();
        Side first = valid.get(0).side();
        Map<Boolean, List<Score>> beaten = valid.stream()
                .collect(Collectors.partitioningBy(score -> Stream.concat(
                                Stream.of(Comparisons.among(valid.size(), first, score.side(), metric.name())),
                                shown.stream())
                        .anyMatch(each -> beats(each, first, score.side()))));
        return new Best(metric, beaten.getOrDefault(false, List.of()), beaten.getOrDefault(true, List.of()), excluded);
    }

    private static boolean beats(Comparison comparison, Side winner, Side loser) {
        List<String> pair = List.of(comparison.baseline(), comparison.candidate());
        return comparison.verdict() == Comparison.Verdict.WORSE
                ? pair.equals(List.of(winner.name(), loser.name()))
                : comparison.verdict() == Comparison.Verdict.BETTER
                        && pair.equals(List.of(loser.name(), winner.name()));
    }

    public boolean hasIntervals() {
        return leaders.stream().allMatch(score -> score.estimate().low() != null);
    }

    /** The side that is shown to be better than every other that counts. */
    public Optional<Score> winner() {
        return leaders.size() == 1 && !behind.isEmpty() ? Optional.of(leaders.get(0)) : Optional.empty();
    }
}
