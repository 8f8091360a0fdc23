package io.openmessaging.benchmark.study;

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
        return attempts.stream()
                .anyMatch(other -> other.status() == Status.COMPLETED
                        && other.spec().placement().equals(run.spec().placement()));
    }
}
