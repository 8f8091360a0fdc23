package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.report.terminal.Logging;
import java.io.PrintStream;
import java.nio.file.Path;

/**
 * What a command has of the place that started it.
 *
 * @param folder the current folder, against which every relative path is resolved
 * @param interactive whether {@code out} is a terminal
 */
public record Shell(PrintStream out, PrintStream err, Path folder, boolean interactive) {
    /** Each line is one error. */
    void error(String message) {
        Logging.scrub(message).lines().forEach(line -> err.println("Error: " + line));
    }

    void warning(String message) {
        err.println("Warning: " + Logging.scrub(message));
    }
}
