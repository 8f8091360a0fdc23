package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A run, with the user's commands around it.
 *
 * @param values the parameters and swept values that those commands get
 */
public record PlannedRun(RunSpec spec, Hooks hooks, Map<String, String> values) {
    /** The same run, under the number and with the workload that a saved plan gives it. */
    PlannedRun asSaved(int number, Workload workload) {
        return with(number, workload, spec.placement().aim());
    }

    /** The same run by itself, where there is nothing to choose among. */
    public PlannedRun alone() {
        return with(
                spec.placement().number(),
                spec.resolved(),
                spec.placement().aim().with(null));
    }

    /** Whether it runs only if a choice needs it. */
    public boolean isOptional() {
        return spec.placement().aim().goal() != null;
    }

    private PlannedRun with(int number, Workload workload, Aim aim) {
        Placement old = spec.placement();
        Placement placement =
                new Placement(old.study(), number, old.variant(), old.workload(), old.swept(), old.repeat(), aim);
        return new PlannedRun(
                new RunSpec(
                        placement,
                        workload,
                        spec.driver(),
                        spec.labels(),
                        spec.seed(),
                        spec.embedded(),
                        spec.keep(),
                        spec.command()),
                hooks,
                values);
    }

    /** The same run as part of another saved study. A seed that was only taken over from the first plan changes too. */
    public PlannedRun movedTo(SavedPlan plan, SavedPlan first) {
        Placement old = spec.placement();
        long seed = spec.seed() == first.seed() ? plan.seed() : spec.seed();
        List<String> command = new ArrayList<>(spec.command());
        command.set(command.indexOf("--seed") + 1, Long.toString(seed));
        Placement placement = new Placement(
                plan.id(), old.number(), old.variant(), old.workload(), old.swept(), old.repeat(), old.aim());
        return new PlannedRun(
                new RunSpec(
                        placement,
                        spec.resolved(),
                        spec.driver(),
                        spec.labels(),
                        seed,
                        spec.embedded(),
                        spec.keep(),
                        command),
                hooks,
                values);
    }

    /** The warm-up and the measured time. A run that ends on a condition takes longer, or less long. */
    public Duration plannedLength() {
        return spec.messaging().warmup().stated().plus(spec.messaging().duration());
    }
}
