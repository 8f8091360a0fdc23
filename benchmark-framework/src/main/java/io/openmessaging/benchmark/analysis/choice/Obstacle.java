package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.result.Judgement;
import org.jspecify.annotations.Nullable;

/**
 * Why a point cannot be chosen.
 *
 * @param subject the objective, the check or the figure; for a run that broke or is in doubt, the cause
 * @param judgement of the objective
 * @param runs how many it rests on
 * @param fresh it showed in the runs that were to confirm the point
 */
public record Obstacle(
        Kind kind, String inCase, String subject, @Nullable Judgement judgement, int runs, boolean fresh) {
    /** The first three show that the point falls short. The rest leave that open. */
    public enum Kind {
        MISSED_OBJECTIVE,
        SATURATED,
        FAILED_CHECK,
        UNKNOWN_OBJECTIVE,
        /** It fell short in a run that the generator, a neighbour or a cold start may have held back. */
        HELD_BACK,
        /** Its figure is behind, but only in runs that cannot be compared. */
        FIGURE_IN_DOUBT,
        /** It was measured in a way that misses some of what a rival is charged with. */
        OTHER_METHOD,
        NO_FIGURE,
        BROKE
    }

    boolean isMiss() {
        return kind.compareTo(Kind.FAILED_CHECK) <= 0;
    }
}
