package io.openmessaging.benchmark.result.fault;

import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A planned fault, and what the clients saw of it. Times are in seconds since the load started.
 *
 * @param troubledSeconds the longest unbroken trouble, which may be over before the fault ends
 * @param spells how many times trouble began
 * @param recovered false if the run ended first
 * @param endSeconds the end of the fault and of the trouble that follows from it, or from its undoing
 * @param nextSeconds when the first fault began that does not overlap this one; infinite without one
 * @param worstMs the slowest message that it may have held up
 * @param calmWorstMs the slowest in the measured calm before it
 */
public record Disturbance(
        Phase fault,
        double troubledSeconds,
        int spells,
        boolean recovered,
        double endSeconds,
        double nextSeconds,
        OptionalDouble worstMs,
        OptionalDouble calmWorstMs) {

    /** In the order of their starts. */
    public static List<Disturbance> of(RunResult result) {
        List<Disturbance> all = new ArrayList<>();
        for (Phase fault : result.phasesWith(Phase.Trait.FAULT)) {
            all.add(new RecoverySearch(result, fault, List.copyOf(all)).disturbance());
        }
        return all;
    }

    /** The run's timeline without the points that its faults disturbed. */
    public static Timeline calm(RunResult result) {
        Timeline calm = result.timeline();
        for (Disturbance disturbance : of(result)) {
            calm = calm.without(disturbance.fault.startSeconds(), disturbance.endSeconds);
        }
        return calm;
    }
}
