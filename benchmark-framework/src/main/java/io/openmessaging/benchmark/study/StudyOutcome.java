package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import java.util.List;

/**
 * How the runs of a command went.
 *
 * @param refused runs that a preflight stopped before any load
 * @param broken runs that failed without leaving a result
 */
public record StudyOutcome(List<RunResult> results, int refused, int broken, boolean interrupted) {
    /** Whether one of these runs is an attempt at the same planned run, and completed. */
    public static boolean wasCompleted(RunResult run, List<RunResult> attempts) {
        return attempts.stream().anyMatch(other -> other.status() == Status.COMPLETED && isAttemptAt(run, other));
    }

    /** A steered run has a name of its own, so that it stands for no other, though another may stand for it. */
    private static boolean isAttemptAt(RunResult run, RunResult other) {
        return run.spec().wasSteered()
                ? run.placement().study().equals(other.placement().study())
                        && run.placement().number() == other.placement().number()
                : planned(other).equals(planned(run));
    }

    /** Without the aim, whose words may change before a study is resumed. */
    private static List<Object> planned(RunResult run) {
        Placement place = run.placement();
        return List.of(place.study(), place.number(), place.variant(), place.workload(), place.swept(), place.repeat());
    }
}
