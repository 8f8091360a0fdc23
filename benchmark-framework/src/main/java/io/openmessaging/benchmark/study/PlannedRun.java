package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import java.time.Duration;
import java.util.Map;

/**
 * A run, with the user's commands around it.
 *
 * @param values the parameters and swept values that those commands get
 */
public record PlannedRun(RunSpec spec, Hooks hooks, Map<String, String> values) {
    /** The same run, under the number and with the workload that a saved plan gives it. */
    PlannedRun asSaved(int number, Workload workload) {
        Placement old = spec.placement();
        Placement placement =
                new Placement(old.study(), number, old.variant(), old.workload(), old.swept(), old.repeat(), old.aim());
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

    /** The warm-up and the measured time. A run that ends on a condition takes longer, or less long. */
    Duration plannedLength() {
        return spec.messaging().warmup().stated().plus(spec.messaging().duration());
    }
}
