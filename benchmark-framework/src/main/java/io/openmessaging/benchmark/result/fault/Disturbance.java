package io.openmessaging.benchmark.result.fault;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * A planned fault, and what the clients saw of it. Times are in seconds since the load started.
 *
 * @param normalAt when service was back to normal, which may be before the fault ends; empty if it never was
 * @param endSeconds the end of the fault and of the trouble that follows from it, or from its undoing
 */
public record Disturbance(Phase fault, OptionalDouble normalAt, double endSeconds) {

    /** Those of the workload's {@code faults} that happened. A command given with {@code --at} excuses nothing. */
    public static List<Disturbance> of(RunResult result) {
        return result.phasesWith(Phase.Trait.FAULT).stream()
                .map(phase -> new RecoverySearch(result, phase).disturbance())
                .toList();
    }

    /** The result with each fault's time to recover in its phase, and the longest in the summary. */
    public static RunResult withRecovery(RunResult result) {
        List<Disturbance> all = of(result);
        if (all.isEmpty()) {
            return result;
        }
        List<Phase> phases = new ArrayList<>(result.phases());
        all.forEach(one -> one.recoverySeconds()
                .ifPresent(seconds ->
                        phases.set(phases.indexOf(one.fault), one.fault.withFigure(Names.RECOVERY, seconds))));
        Figures longest = new Figures();
        if (all.stream().allMatch(one -> one.normalAt.isPresent())) {
            DoubleStream seconds = all.stream().flatMapToDouble(one -> one.recoverySeconds().stream());
            longest.put(Names.RECOVERY, seconds.max().orElseThrow());
        }
        return result.withPhases(phases).withFigures(longest);
    }

    /** The run's timeline without the points that its faults disturbed. */
    public static Timeline calm(RunResult result) {
        Timeline calm = result.timeline();
        for (Disturbance disturbance : of(result)) {
            calm = calm.without(disturbance.fault.startSeconds(), disturbance.endSeconds);
        }
        return calm;
    }

    public OptionalDouble recoverySeconds() {
        return normalAt.stream().map(seconds -> seconds - fault.startSeconds()).findAny();
    }
}
