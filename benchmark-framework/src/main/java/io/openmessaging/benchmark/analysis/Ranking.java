package io.openmessaging.benchmark.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.openmessaging.benchmark.result.Cost;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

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

    /** One for each workload that is judged by cost, or enough systems to be worth ranking. */
    public static List<Ranking> of(List<Side> sides, Optional<String> wanted) {
        List<Ranking> rankings = new ArrayList<>();
        sides.stream()
                .collect(Collectors.groupingBy(Side::workload, LinkedHashMap::new, Collectors.toList()))
                .forEach((workload, alike) -> {
                    List<RunResult> runs =
                            alike.stream().flatMap(side -> side.runs().stream()).toList();
                    String metric = wanted.or(alike.get(0)::metric).orElseGet(() -> Yardstick.defaultMetric(runs));
                    boolean priced = metric.equals(Cost.MESSAGES_PER_CENT) || metric.equals(Cost.PER_TIB);
                    long systems = alike.stream()
                            .map(side -> List.of(side.variant(), side.labels()))
                            .distinct()
                            .count();
                    boolean enough = priced ? alike.size() > 1 : systems >= LEAST_SIDES && systems == alike.size();
                    if (enough && Yardstick.direction(metric) != Yardstick.Direction.NONE) {
                        rankings.add(rank(workload, alike, metric));
                    }
                });
        return rankings;
    }

    private static Ranking rank(String workload, List<Side> sides, String metric) {
        Map<String, String> unranked = Fairness.excluded(sides, metric);
        double sign = Yardstick.direction(metric) == Yardstick.Direction.HIGHER ? -1 : 1;
        List<Side> ordered = sides.stream()
                .filter(side -> !unranked.containsKey(side.name()))
                .sorted(Comparator.comparingDouble(
                        side -> sign * estimate(side, metric).mean()))
                .toList();
        boolean conclusive =
                ordered.stream().allMatch(side -> estimate(side, metric).low() != null);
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

    private static Estimate estimate(Side side, String metric) {
        return Estimate.of(side, metric).orElseThrow();
    }

    /** What a reader must know to read the ranks. */
    public String note() {
        return conclusive
                ? "Sides marked = cannot be told from the best of their rank; that does not show them equal."
                : "With under " + TInterval.MIN_RUNS
                        + " runs a side there are no intervals, so this order may be noise; use --repeats.";
    }

    /** One side's standing. */
    public record Place(int rank, boolean tied, @JsonIgnore Side side, Estimate estimate) {
        @JsonProperty
        public String name() {
            return side.name();
        }

        /** Such as {@code 2} or {@code 2=}. */
        public String mark() {
            return rank + (tied ? "=" : "");
        }
    }
}
