package io.openmessaging.benchmark.analysis.choice;

import com.fasterxml.jackson.annotation.JsonValue;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.result.RunResult;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What became of one point.
 *
 * @param obstacle of one that missed or is undecided
 * @param figure the goal's figure; the winner's is from its fresh runs alone, which no luck in the choosing flatters
 * @param couldWin it does not rank below the winner
 * @param runs those that completed
 */
public record PointOutcome(
        Goal.Candidate point,
        Standing standing,
        Optional<Obstacle> obstacle,
        Optional<Double> figure,
        boolean couldWin,
        List<RunResult> runs) {
    /** Where a point ended. */
    public enum Standing {
        CHOSEN,
        /** It met the objectives, and cannot be told from the winner. */
        TIED,
        /** Its figure is worse than the winner's by more than noise. */
        WORSE,
        /** Its swept keys put it behind the winner, so it did not need to run. */
        OUTRANKED,
        MISSED,
        UNDECIDED,
        /** The study stopped before it had the runs that it needs. */
        UNFINISHED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public List<RunResult> runsIn(String inCase) {
        return runs.stream()
                .filter(run -> NextRun.of(run.placement()).inCase().equals(inCase))
                .toList();
    }

    /** The runs that the choice takes this figure from: those not in doubt, if there are any. */
    public List<RunResult> counted(Goal.Figure of) {
        return PointRuns.counted(runsIn(of.inCase()), of.name());
    }

    /** Over the runs that count. */
    public Optional<Double> mean(Goal.Figure of) {
        return Noise.mean(PointRuns.values(counted(of), of.name()));
    }
}
