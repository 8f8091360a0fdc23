package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.result.RunResult;
import java.util.List;

/**
 * How the runs of a command went.
 *
 * @param refused runs that a preflight stopped before any load
 * @param broken runs that failed without leaving a result
 */
public record Outcome(List<RunResult> results, int refused, int broken, boolean interrupted) {}
