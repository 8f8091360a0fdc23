package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is concluded from the sides that ran one workload.
 *
 * @param excluded by a side's name, why its judged figure cannot be set beside the others
 * @param scores by the name of each figure that a view shows
 */
public record WorkloadFindings(
        List<Side> sides,
        Metric judged,
        Map<String, String> excluded,
        Map<String, List<Score>> scores,
        Optional<Ranking> ranking,
        List<SweptKey> sweeps) {
    private static final List<String> BESIDE_THE_HEADLINES =
            List.of(Names.PUBLISH_RATE, Names.CONSUME_RATE, Names.COST_PER_TIB, Names.COST_PER_HOUR);

    static WorkloadFindings of(List<Side> sides, Metric judged, MainFigures figures) {
        Map<String, String> excluded = Collections.unmodifiableMap(Fairness.excluded(sides, judged.name()));
        List<Score> ofJudged = Score.of(sides, judged, excluded);
        Map<String, List<Score>> scores = new HashMap<>(Map.of(judged.name(), ofJudged));
        Stream.concat(
                        figures.headlines().stream(),
                        BESIDE_THE_HEADLINES.stream().filter(figures::has).map(figures::metric))
                .forEach(metric -> scores.computeIfAbsent(
                        metric.name(), name -> Score.of(sides, metric, Fairness.excluded(sides, name))));
        return new WorkloadFindings(
                List.copyOf(sides),
                judged,
                excluded,
                Map.copyOf(scores),
                sides.get(0).aim().goal() == null ? Ranking.of(sides, judged, ofJudged, excluded) : Optional.empty(),
                SweptKey.of(sides));
    }

    public String name() {
        return sides.get(0).workload();
    }

    public List<Score> scores(Metric metric) {
        return scores.getOrDefault(metric.name(), List.of());
    }

    public Optional<Score> score(Side side, String figure) {
        return scores.getOrDefault(figure, List.of()).stream()
                .filter(score -> score.side().name().equals(side.name()))
                .findFirst();
    }
}
