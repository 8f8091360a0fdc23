package io.openmessaging.benchmark.cli;

import java.io.IOException;

/** One sub-command. Its fields carry JCommander's annotations, and are filled before {@link #run} is called. */
interface Subcommand {
    /** What follows the program's name, such as {@code doctor --drivers FILE [WORKLOAD]}. */
    String synopsis();

    String summary();

    /** A {@link BadInputException} or a {@link PreflightException} says that nothing was run. */
    ExitStatus run(Shell shell, FlagParser given) throws IOException, InterruptedException;
}
