package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.execution.Steering;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps to the plan's order, except that of a sweep with a goal it runs only what the choice asks for. */
public final class ChoiceSteering implements Steering {
    @Override
    public Optional<PlannedRun> next(List<PlannedRun> waiting, List<RunResult> results) {
        Map<Object, Optional<NextRun>> wanted = new HashMap<>();
        for (PlannedRun run : waiting) {
            Placement place = run.spec().placement();
            if (!run.isOptional()
                    || wanted.computeIfAbsent(Choice.sweepOf(place), sweep -> wantedBy(place, results))
                            .equals(Optional.of(NextRun.of(place)))) {
                return Optional.of(run);
            }
        }
        return Optional.empty();
    }

    private static Optional<NextRun> wantedBy(Placement place, List<RunResult> results) {
        List<RunResult> own = results.stream()
                .filter(run ->
                        Choice.covers(run) && Choice.sweepOf(run.placement()).equals(Choice.sweepOf(place)))
                .toList();
        return new Selection(Choice.goalOf(place), own).next();
    }
}
