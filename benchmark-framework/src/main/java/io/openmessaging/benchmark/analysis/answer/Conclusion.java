package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One thing that the runs show, or the reason why they show nothing. None rests on a run that is not valid. */
public sealed interface Conclusion
        permits Best,
                Compliance,
                Curve,
                Fitness,
                MonthlyCost,
                FaultOutcome,
                SystemPair,
                Conclusion.Chosen,
                Conclusion.Choices,
                Conclusion.NoResults,
                Conclusion.NoValidRun,
                Conclusion.FellBack,
                Conclusion.NoPrice,
                Conclusion.NoRival,
                Conclusion.Capacity,
                Conclusion.NoFigure,
                Conclusion.Tested,
                Conclusion.FellBehind,
                Conclusion.Measured,
                Conclusion.Compared,
                Conclusion.AgainstBaseline,
                Conclusion.FailedAttempts,
                Conclusion.Shapes,
                Conclusion.Leaders,
                Conclusion.Standing {

    record NoResults() implements Conclusion {}

    record NoValidRun(NamedRun first, int runs) implements Conclusion {}

    /** The side was not what it was meant to be. With {@code likeTheRest}, it ran as the others were set to. */
    record FellBack(Side side, String ranAs, int sides, boolean likeTheRest) implements Conclusion {}

    /** The question is one of cost, and no run has a price. */
    record NoPrice() implements Conclusion {}

    /** The question is one of cost, and only one configuration ran. */
    record NoRival() implements Conclusion {}

    record NoFigure(Metric metric, String reason) implements Conclusion {}

    /** A pass-or-fail test. */
    record Tested(NamedRun run) implements Conclusion {}

    /** The rate that was {@code reached} is absent where a mean would say nothing, and the check must speak. */
    record FellBehind(Side side, Optional<Score> reached, Check check) implements Conclusion {}

    /** A lone side's figure, with the rate that a latency was measured at. */
    record Measured(Score score, Optional<Score> load) implements Conclusion {}

    /**
     * What a search found.
     *
     * @param scale the rate as a multiple of the traffic that was given, where that was sought
     * @param beyond the lowest trial above it that failed
     */
    record Capacity(Score rate, Optional<Score> scale, Optional<SearchStep> beyond) implements Conclusion {}

    record Chosen(Choice choice) implements Conclusion {}

    record Compared(Metric metric, Comparison comparison) implements Conclusion {}

    /** Several systems, each against the same first one. */
    record AgainstBaseline(Metric metric, List<Comparison> comparisons) implements Conclusion {}

    record FailedAttempts(Side side) implements Conclusion {}

    /** The curve of each part, by its name. */
    record Shapes(Map<String, Curve> curves) implements Conclusion {}

    /** Those of several parts. */
    record Choices(List<Choice> choices) implements Conclusion {}

    /** The best of each part, by its name. */
    record Leaders(Map<String, Best> best) implements Conclusion {}

    /** Of parts whose answers have nothing in common: those that have a run that is not valid. */
    record Standing(int parts, List<String> flawed) implements Conclusion {}
}
