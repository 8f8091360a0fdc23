package io.openmessaging.benchmark.analysis;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The scores that differ only in one swept key, in its order. */
public record SweepLine(List<Score> scores) {
    private static final double FLAT = 0.05;

    public Optional<Score> best() {
        return Score.best(scores);
    }

    /** The first point from which it stays flat to its end. */
    public Optional<Score> flatFrom() {
        return IntStream.range(0, scores.size() - 1)
                .filter(from -> isFlat(scores.subList(from, scores.size())))
                .mapToObj(scores::get)
                .findFirst();
    }

    /** The last point of a flat start that holds the best. */
    public Optional<Score> flatUpTo() {
        int best = best().map(scores::indexOf).orElse(0);
        return IntStream.range(Math.max(1, best), scores.size() - 1)
                .filter(to -> isFlat(scores.subList(0, to + 1)))
                .mapToObj(scores::get)
                .reduce((earlier, later) -> later);
    }

    /** Every point is valid, and within 5% of the first. */
    private static boolean isFlat(List<Score> stretch) {
        double level = stretch.get(0).mean();
        return stretch.stream()
                .allMatch(score -> score.isValid() && Math.abs(score.mean() - level) <= FLAT * Math.abs(level));
    }
}
