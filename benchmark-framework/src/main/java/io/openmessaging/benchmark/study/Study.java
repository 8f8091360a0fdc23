package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.file.TargetSystem;
import io.openmessaging.benchmark.config.input.Assignment;
import java.util.List;
import java.util.function.IntFunction;

/**
 * What a command asks for.
 *
 * @param parts run one after another; a command without a study file has one
 * @param keep leave each run's topics and groups in place
 * @param arguments what the commands that repeat its runs have in common
 * @param saved it comes from a study file, so a run is repeated by its number
 * @param steered by a run's number, the keys that it takes once the plan has been laid out
 */
public record Study(
        List<Part> parts,
        TargetSystem target,
        boolean keep,
        List<String> arguments,
        boolean saved,
        IntFunction<List<Assignment>> steered) {
    /**
     * Drivers x variants x workloads x sweeps x repeats. No workload stands for the least that any run asks, which is
     * enough for a preflight.
     */
    public record Part(Aim aim, Layer layer) {}
}
