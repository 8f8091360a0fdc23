package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Assignment;
import io.openmessaging.benchmark.config.InputFile;
import io.openmessaging.benchmark.config.Target;
import java.util.List;
import java.util.Map;

/**
 * What a command asks for: every driver with every workload.
 *
 * @param workloads none stands for the least that any run asks, which is enough for a preflight
 * @param overrides in order; later ones win
 * @param keep leave each run's topics and groups in place
 */
public record Study(
        List<InputFile> drivers,
        List<InputFile> workloads,
        List<Assignment> overrides,
        Target target,
        Map<String, String> labels,
        long seed,
        boolean keep) {}
