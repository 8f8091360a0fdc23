package io.openmessaging.benchmark.config;

import java.util.List;
import java.util.Objects;

/**
 * What a run's study asks, saved with the run so that a later report says the same. A text not given is empty.
 *
 * @param part the name of the study's part that the run belongs to
 * @param metric the figure that the part is judged by
 * @param figures others that the question asks about
 * @param quick the run is of the study's miniature
 */
public record Aim(
        String title,
        String question,
        String part,
        String partQuestion,
        String metric,
        List<String> figures,
        boolean quick) {
    public static final Aim NONE = of("");

    /** Earlier results have no figures. */
    public Aim {
        figures = List.copyOf(Objects.requireNonNullElse(figures, List.of()));
    }

    /** Of a command without a study file. */
    public static Aim of(String metric) {
        return new Aim("", "", "", "", metric, List.of(), false);
    }
}
