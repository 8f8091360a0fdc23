package io.openmessaging.benchmark.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The sides of one workload from best to worst. A side shares the rank of the best one that it cannot be told from,
 * so a rank says no more than the intervals allow.
 *
 * @param confidence of each interval and each test, so that those of all pairs hold together 95 times in 100
 * @param conclusive false when some side has too few runs for an interval
 * @param unranked why each other side is left out, by its name
 */
public record Ranking(
        String workload,
        String metric,
        double confidence,
        List<Place> places,
        boolean conclusive,
        Map<String, String> unranked) {
    private static final int LEAST_SIDES = 3;

    /** Of one workload's sides. Empty unless they are judged by cost, or are enough systems to be worth ranking. */
    static Optional<Ranking> of(List<Side> sides, Metric metric, List<Score> scores, Map<String, String> unranked) {
        boolean priced = metric.is(Metric.Trait.OF_PRICE);
        long systems = sides.stream().map(Side::system).distinct().count();
        boolean enough = priced ? sides.size() > 1 : systems >= LEAST_SIDES && systems == sides.size();
        return enough && metric.better() != Metric.Better.NEITHER
                ? Optional.of(rank(sides.get(0).workload(), metric.name(), scores, unranked))
                : Optional.empty();
    }

    private static Ranking rank(String workload, String metric, List<Score> scores, Map<String, String> unranked) {
        List<Score> valid =
                scores.stream().filter(Score::isValid).sorted(Score.BEST_FIRST).toList();
        List<Side> ordered = valid.stream().map(Score::side).toList();
        boolean conclusive = valid.stream().allMatch(score -> score.estimate().low() != null);
        // The order was chosen from the data, so every pair counts, and not only those that are tested.
        double confidence = TInterval.confidenceOfEach(ordered.size() * (ordered.size() - 1L) / 2);
        int[] ranks = new int[ordered.size()];
        for (int i = 0, leader = 0; i < ranks.length; i++) {
            if (Comparisons.between(ordered.get(leader), ordered.get(i), Optional.of(metric), confidence)
                            .verdict()
                    == Comparison.Verdict.WORSE) {
                leader = i;
            }
            ranks[i] = leader + 1;
        }
        List<Place> places = new ArrayList<>();
        for (int i = 0; i < ranks.length; i++) {
            boolean tied = (i > 0 && ranks[i - 1] == ranks[i]) || (i + 1 < ranks.length && ranks[i + 1] == ranks[i]);
            places.add(new Place(
                    ranks[i],
                    tied,
                    ordered.get(i),
                    Estimate.of(ordered.get(i), metric, confidence).orElseThrow()));
        }
        return new Ranking(workload, metric, confidence, places, conclusive, unranked);
    }

    /** What a reader must know to read the ranks. */
    public String note() {
        return conclusive
                ? "Sides marked = cannot be told from the best of their rank, by a test of all pairs that is stricter than a comparison's; that does not show them equal."
                : "With under " + TInterval.MIN_RUNS
                        + " runs a side there are no intervals, so this order may be noise; use --repeats.";
    }

    /** Such as {@code 2} or {@code 2=}. Without intervals, no side can be told from another, so none has a rank. */
    public String markOf(Place place) {
        return conclusive ? place.rank + (place.tied ? "=" : "") : "-";
    }

    /** One side's standing. */
    public record Place(int rank, boolean tied, @JsonIgnore Side side, Estimate estimate) {
        @JsonProperty
        public String name() {
            return side.name();
        }
    }
}
