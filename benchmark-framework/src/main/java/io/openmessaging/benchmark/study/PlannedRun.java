package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Warmup;
import io.openmessaging.benchmark.config.RunSpec;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A run, with the user's commands around it.
 *
 * @param values the parameters and swept values that those commands get
 */
public record PlannedRun(RunSpec spec, Hooks hooks, Map<String, String> values) {
    /** The warm-up and the measured time. A run that ends on a condition takes longer, or less long. */
    Duration plannedLength() {
        return Warmup.of(spec.workload()).stated().plus(spec.workload().duration("testDuration").orElse(Duration.ZERO));
    }
}
