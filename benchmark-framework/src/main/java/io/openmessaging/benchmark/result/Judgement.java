package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonValue;
import io.openmessaging.benchmark.config.objective.Objective;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one run, or the repeats of one configuration, say of an objective.
 *
 * @param value null when the figure is absent, or has only a lower bound
 * @param low with {@code high}, the value's 95% interval; null where it is exact, or has no bound on that side
 * @param margin the room between the value and the bound, in the figure's unit; negative on the wrong side
 * @param reason for people: what the cause was, and what would settle it; empty when the value speaks for itself
 */
public record Judgement(
        Objective objective,
        @Nullable Double value,
        Verdict verdict,
        @Nullable Double low,
        @Nullable Double high,
        @Nullable Double margin,
        Cause cause,
        String reason) {

    /** From best to worst. */
    public enum Verdict {
        MET,
        UNKNOWN,
        MISSED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What the verdict rests on. */
    public enum Cause {
        /** The value and its interval. Where that leaves the verdict unknown, more runs can settle it. */
        VALUE,
        FEW_SAMPLES,
        ABSENT,
        /** The run failed, or was cut short. */
        INCOMPLETE,
        /** The figure may describe something other than the system. */
        IN_DOUBT,
        /** The system did not carry the load, or messages that never arrived reach the figure. */
        CARRIED_LESS
    }

    /** Met if the whole interval is allowed, missed if none of it is. An infinite end is no bound. */
    public static Judgement of(Objective objective, double value, double low, double high) {
        boolean met = objective.allows(low) && objective.allows(high);
        boolean spans = objective.allows(low)
                || objective.allows(high)
                || (low < objective.bound() && objective.bound() < high);
        return new Judgement(
                objective,
                value,
                met ? Verdict.MET : spans ? Verdict.UNKNOWN : Verdict.MISSED,
                low < high && Double.isFinite(low) ? low : null,
                low < high && Double.isFinite(high) ? high : null,
                objective.margin(value),
                Cause.VALUE,
                "");
    }

    public static Judgement exact(Objective objective, double value) {
        return of(objective, value, value, value);
    }

    public static Judgement withoutValue(Objective objective, Verdict verdict, Cause cause, String reason) {
        return new Judgement(objective, null, verdict, null, null, null, cause, reason);
    }

    /** The same figures under another verdict. */
    public Judgement ruled(Verdict other, Cause why, String words) {
        return new Judgement(objective, value, other, low, high, margin, why, words);
    }

    /** {@code MET} for none. */
    public static Verdict worst(Collection<Judgement> judgements) {
        return judgements.stream()
                .map(Judgement::verdict)
                .max(Comparator.naturalOrder())
                .orElse(Verdict.MET);
    }
}
