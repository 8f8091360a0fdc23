package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One rate that the search tried.
 *
 * @param verdict why it held or did not, in a few words
 * @param summary the step's main figures, under their summary names
 * @param missed the objective that stopped a step at which the system kept up
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SearchStep(
        double targetRate,
        boolean held,
        String verdict,
        Map<String, Double> summary,
        @Nullable Objective missed) {
    public SearchStep(double targetRate, boolean held, String verdict, Map<String, Double> summary) {
        this(targetRate, held, verdict, summary, null);
    }

    /** The lowest rate above the answer that failed. A failure does not count once as high a rate has held after it. */
    public static Optional<SearchStep> lowestFailure(List<SearchStep> steps, double answer) {
        NavigableMap<Double, SearchStep> failures = new TreeMap<>();
        for (SearchStep step : steps) {
            if (step.held) {
                failures.headMap(step.targetRate, true).clear();
            } else {
                failures.put(step.targetRate, step);
            }
        }
        return Optional.ofNullable(failures.higherEntry(answer)).map(Map.Entry::getValue);
    }

    /** The result with the resolution of its search, if it had one: the rate of the lowest failure over the answer. */
    public static RunResult withResolution(RunResult result) {
        Figures figures = new Figures();
        result.steadyTarget()
                .ifPresent(answer -> lowestFailure(result.search(), answer)
                        .ifPresent(failure -> figures.put(Names.SEARCH_RESOLUTION, failure.targetRate / answer)));
        return result.withFigures(figures);
    }
}
