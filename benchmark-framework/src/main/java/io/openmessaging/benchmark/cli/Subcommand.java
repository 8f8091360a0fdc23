package io.openmessaging.benchmark.cli;

import java.io.IOException;

/** One sub-command. Its fields carry JCommander's annotations, and are filled before {@link #run} is called. */
interface Subcommand {
    /** What follows the program's name, such as {@code doctor --drivers FILE [WORKLOAD]}. */
    String synopsis();

    String summary();

    /** Called before {@link #run}, for a command that must say how to repeat its runs. */
    default void remember(Arguments arguments) {}

    /** A {@link BadInputException} or a {@link PreflightException} says that nothing was run. */
    ExitStatus run(Shell shell) throws IOException, InterruptedException;
}
