package io.openmessaging.benchmark.analysis.trend;

import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.RegressionGate.Answer;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One figure of one configuration over the nights.
 *
 * @param nights in order of time, each a side under the night's name
 * @param excluded why a night does not count, by its name
 * @param levels empty when too few nights count
 * @param ratio the latest level over the best earlier one; 1 without a change
 * @param noise the deviation of a night from its level, as a share of it
 */
public record Trend(
        String configuration,
        Metric metric,
        Tolerance tolerance,
        List<Side> nights,
        Map<String, String> excluded,
        List<Level> levels,
        double ratio,
        double noise,
        State state) {
    public static final int LEAST_NIGHTS = Levels.LEAST_VALUES;

    /** A few good nights in a row are no standard to hold the later ones to. */
    private static final int SETTLED_NIGHTS = 5;

    /** Small, since the same series is looked at again every night. */
    private static final double RISK = 0.001;

    private static final double LEAST_NOISE = 0.001;

    /**
     * A stretch of nights.
     *
     * @param from the index of its first night
     * @param differences the settings in which that night differs from the one before it
     */
    public record Level(int from, double mean, List<Difference> differences) {}

    /** Where the figure stands after the latest night. */
    public enum State {
        NO_WORSE(Answer.NO_WORSE),
        TOO_FEW_NIGHTS(Answer.CANNOT_TELL),
        /** The latest night alone is worse, which the next will confirm or not. */
        LATEST_WORSE(Answer.CANNOT_TELL),
        LATEST_IN_DOUBT(Answer.CANNOT_TELL),
        LATEST_INVALID(Answer.INVALID),
        WORSE(Answer.WORSE);

        private final Answer answer;

        State(Answer answer) {
            this.answer = answer;
        }

        public Answer answer() {
            return answer;
        }
    }

    /** The risk of a false alarm is shared among so many trends. */
    static Trend of(String configuration, List<Side> nights, Tolerance tolerance, int trends) {
        Metric metric = tolerance.metric(nights);
        Map<String, String> excluded = new LinkedHashMap<>(Fairness.excluded(nights, metric.name()));
        nights.stream()
                .filter(night -> Arrays.stream(night.values(metric.name())).anyMatch(value -> value <= 0))
                .forEach(night -> excluded.putIfAbsent(night.name(), night.name() + " has no figure above zero"));
        List<Side> counted = nights.stream()
                .filter(night -> !excluded.containsKey(night.name()))
                .toList();
        Side latest = nights.get(nights.size() - 1);
        Optional<State> unjudged = Optional.ofNullable(excluded.get(latest.name()))
                .map(why -> Fairness.doubt(latest, metric.name()).equals(Optional.of(why))
                        ? State.LATEST_IN_DOUBT
                        : State.LATEST_INVALID);
        if (counted.size() < LEAST_NIGHTS) {
            return new Trend(
                    configuration,
                    metric,
                    tolerance,
                    nights,
                    excluded,
                    List.of(),
                    1,
                    0,
                    unjudged.orElse(State.TOO_FEW_NIGHTS));
        }
        double[] logs = counted.stream()
                .mapToDouble(night ->
                        Math.log(Estimate.of(night, metric.name()).orElseThrow().mean()))
                .toArray();
        Levels found =
                Levels.of(logs, Math.max(LEAST_NOISE, Math.log(latest.resolution(metric.name())) / 2), RISK / trends);
        int sign = Tolerance.worseSign(metric);
        double best = best(found.levels(), sign);
        double ratio = Math.exp(found.latest().mean() - best);
        double last = logs[logs.length - 1];
        boolean surprises = sign * (last - found.latest().mean()) > found.surprise(RISK / trends)
                && !tolerance.allows(metric, Math.exp(last - best));
        State state = tolerance.allows(metric, ratio)
                ? unjudged.orElse(surprises ? State.LATEST_WORSE : State.NO_WORSE)
                : State.WORSE;
        List<Level> levels = found.levels().stream()
                .map(level -> new Level(
                        nights.indexOf(counted.get(level.from())),
                        Math.exp(level.mean()),
                        Difference.between(counted.get(Math.max(0, level.from() - 1)), counted.get(level.from()))))
                .toList();
        return new Trend(
                configuration,
                metric,
                tolerance,
                nights,
                excluded,
                levels,
                ratio,
                Math.expm1(found.deviation()),
                state);
    }

    /** The best that enough nights before the latest level reached, or the first level if that is better. */
    private static double best(List<Levels.Level> levels, int worseSign) {
        double first = levels.get(0).mean();
        int nights = 0;
        for (Levels.Level level : levels.subList(0, levels.size() - 1).stream()
                .sorted(Comparator.comparingDouble(level -> worseSign * level.mean()))
                .toList()) {
            nights += level.count();
            if (nights >= SETTLED_NIGHTS) {
                return worseSign * Math.min(worseSign * first, worseSign * level.mean());
            }
        }
        return first;
    }

    public Side latest() {
        return nights.get(nights.size() - 1);
    }
}
