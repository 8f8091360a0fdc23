package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;

/** How much the terminal says, for each command that ends in an answer. */
@Parameters(separators = "=")
final class DetailsFlag {

    @Parameter(
            names = "--details",
            description =
                    "Print every run's figures, checks and bottleneck before the answer, and OMB's log lines in a study.")
    private boolean wanted;

    boolean wanted() {
        return wanted;
    }
}
