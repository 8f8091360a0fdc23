package io.openmessaging.benchmark.config;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a run's study asks, saved with the run so that a later report says the same. A text not given is empty.
 *
 * @param part the name of the study's part that the run belongs to
 * @param metric the figure that the part is judged by
 * @param figures others that the question asks about
 * @param quick the run is of the study's miniature
 * @param goal where the best point of the run's sweep is to be chosen
 */
public record Aim(
        String title,
        String question,
        String part,
        String partQuestion,
        String metric,
        List<String> figures,
        boolean quick,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Goal goal) {
    public static final Aim NONE = of("");

    /** Earlier results have no figures. */
    public Aim {
        figures = List.copyOf(Objects.requireNonNullElse(figures, List.of()));
    }

    /** Of a command without a study file. */
    public static Aim of(String metric) {
        return new Aim("", "", "", "", metric, List.of(), false, null);
    }

    public Aim with(@Nullable Goal other) {
        return new Aim(title, question, part, partQuestion, metric, figures, quick, other);
    }
}
