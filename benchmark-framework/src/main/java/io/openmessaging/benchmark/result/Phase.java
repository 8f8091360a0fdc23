package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a run with its own figures.
 *
 * @param startSeconds since the load started
 * @param targetRate messages a second asked for; absent when there was no schedule
 * @param bottleneck absent until the run has ended, and for overlays and searches, whose load is of no one kind
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Phase(
        String name,
        Role role,
        double startSeconds,
        double seconds,
        @Nullable Double targetRate,
        Map<String, Double> summary,
        @Nullable Bottleneck bottleneck) {
    public static final String WARM_UP = "warm-up";
    public static final String SEARCH = "search";
    public static final String PREFILL = "prefill";
    public static final String READY = "ready";
    /** With a number after it: a stretch of a rate schedule. */
    public static final String STEP = "step";

    public static final String RAMP = "ramp";
    public static final String MEASURE = "measure";
    public static final String BUILD = "build";
    public static final String OFFLOAD = "offload";
    public static final String EXPIRE = "expire";
    public static final String DRAIN = "drain";
    public static final String HOLD = "hold";

    /** What a phase means for the run's summary. */
    public enum Role {
        /** Left out of the summary. */
        @JsonProperty("preparation")
        PREPARATION,
        @JsonProperty("measured")
        MEASURED,
        /** Lies over other phases, as a fault does. */
        @JsonProperty("overlay")
        OVERLAY
    }

    public Phase(
            String name,
            Role role,
            double startSeconds,
            double seconds,
            @Nullable Double targetRate,
            Map<String, Double> summary) {
        this(name, role, startSeconds, seconds, targetRate, summary, null);
    }

    public Phase with(Bottleneck found) {
        return new Phase(name, role, startSeconds, seconds, targetRate, summary, found);
    }

    Phase withFigure(String figure, double value) {
        Map<String, Double> figures = new TreeMap<>(summary);
        figures.put(figure, value);
        return new Phase(name, role, startSeconds, seconds, targetRate, figures, bottleneck);
    }

    /** Whether the consumers are meant to be behind. */
    public boolean holdsBacklog() {
        return List.of(BUILD, OFFLOAD, EXPIRE, DRAIN).contains(name);
    }

    public double endSeconds() {
        return startSeconds + seconds;
    }
}
