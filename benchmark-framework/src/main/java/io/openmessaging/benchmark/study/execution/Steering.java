package io.openmessaging.benchmark.study.execution;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.study.PlannedRun;
import java.util.List;
import java.util.Optional;

/** Picks a study's next run by what the earlier ones showed. */
@FunctionalInterface
public interface Steering {
    /**
     * One of the waiting runs, or empty when none of them is needed. It must depend on the arguments alone, so that a
     * study that is resumed goes on as it would have.
     */
    Optional<PlannedRun> next(List<PlannedRun> waiting, List<RunResult> results);
}
