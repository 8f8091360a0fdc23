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
        List<Trait> traits,
        double startSeconds,
        double seconds,
        @Nullable Double targetRate,
        Map<String, Double> summary,
        @Nullable Bottleneck bottleneck) {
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

    /** What happens in a phase. Decisions go by these, and never by its name. */
    public enum Trait {
        WARMS_UP,
        /** Trials at many rates. */
        SEARCHES,
        /** A fixed amount is written flat out, to be read later. */
        PREFILLS,
        /** One load from start to end, with no backlog before it. */
        STEADY,
        /** One stretch of a rate schedule. */
        SCHEDULED,
        /** The target rate changes all through it. */
        RAMPS,
        /** The producers write a backlog at the rate that a drain is compared with. */
        BUILDS,
        PAUSES_CONSUMERS,
        /** The consumers are meant to be behind. */
        HOLDS_BACKLOG,
        /** The consumers read all there is, as fast as they can. */
        DRAINS,
        /** What a backlog left may still be clearing. */
        FOLLOWS_BACKLOG,
        /** A planned fault, which excuses the errors and delays that it causes. */
        FAULT
    }

    public static Phase of(
            PhaseKind kind,
            double startSeconds,
            double seconds,
            @Nullable Double targetRate,
            Map<String, Double> summary) {
        return new Phase(kind.name(), kind.role(), kind.traits(), startSeconds, seconds, targetRate, summary, null);
    }

    public Phase with(Bottleneck found) {
        return new Phase(name, role, traits, startSeconds, seconds, targetRate, summary, found);
    }

    public Phase withFigure(String figure, double value) {
        Map<String, Double> figures = new TreeMap<>(summary);
        figures.put(figure, value);
        return new Phase(name, role, traits, startSeconds, seconds, targetRate, figures, bottleneck);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public double endSeconds() {
        return startSeconds + seconds;
    }

    /** 0 for no phases. */
    public static double endOf(List<Phase> phases) {
        return phases.stream().mapToDouble(Phase::endSeconds).max().orElse(0);
    }

    public static double secondsOf(List<Phase> phases) {
        return phases.stream().mapToDouble(Phase::seconds).sum();
    }

    /** A count or a rate; 0 when there was none. */
    public double amount(String figure) {
        return summary.getOrDefault(figure, 0.0);
    }
}
