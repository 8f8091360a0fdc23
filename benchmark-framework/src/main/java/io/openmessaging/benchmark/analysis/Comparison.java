package io.openmessaging.benchmark.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a candidate did against a baseline: an entry of {@code comparison.json}.
 *
 * @param baseline the side's name
 * @param ratio candidate over baseline; null when a side has no figure above zero
 * @param low the ratio's interval; null under three runs a side, and where a run is in doubt
 * @param excess candidate less baseline, in place of the ratio where a cost was zero in some run
 * @param confidence the interval's: 0.95 for a lone comparison, and more for one of several
 * @param reason why the verdict is inconclusive or invalid; empty otherwise
 * @param failures a line for each side that has failed attempts
 * @param paired the runs were interleaved and are compared repeat by repeat; otherwise the interval is Welch's
 */
public record Comparison(
        String metric,
        String baseline,
        String candidate,
        @Nullable Double ratio,
        @Nullable Double low,
        @Nullable Double high,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Estimate excess,
        double confidence,
        Verdict verdict,
        String reason,
        List<String> failures,
        boolean paired,
        @Nullable Estimate baselineEstimate,
        @Nullable Estimate candidateEstimate,
        List<Difference> differences) {

    public boolean valid() {
        return verdict != Verdict.INVALID;
    }

    public boolean hasInterval() {
        return low != null || (excess != null && excess.low() != null);
    }

    /** {@code INCONCLUSIVE} never means that the sides are equal. */
    public enum Verdict {
        BETTER,
        WORSE,
        /** In a figure that has no better or worse. */
        DIFFERENT,
        INCONCLUSIVE,
        INVALID;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
