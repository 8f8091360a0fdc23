package io.openmessaging.benchmark.config;

/**
 * What a run's study asks, saved with the run so that a later report says the same. A text not given is empty.
 *
 * @param part the name of the study's part that the run belongs to
 * @param metric the figure that the part is judged by
 */
public record Aim(String title, String question, String part, String partQuestion, String metric) {
    public static final Aim NONE = new Aim("", "", "", "", "");
}
