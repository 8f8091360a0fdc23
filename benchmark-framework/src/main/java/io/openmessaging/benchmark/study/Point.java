package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;

/**
 * One configuration, resolved.
 *
 * @param variant the named variant, or empty
 * @param inCase the study's case, or empty
 * @param sweptAs the swept keys as they were written
 * @param values the parameters and the swept values, worked out
 * @param commands the workload's faults of that type
 */
record Point(
        InputFile driverFile,
        String variant,
        String inCase,
        Map<String, String> swept,
        List<Assignment> sweptAs,
        Map<String, String> values,
        Settings driver,
        Workload workload,
        List<Hooks.Timed> commands) {}
