package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.run.steer.SteerSocket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Changes the run that another command has under way. */
@Parameters(separators = "=")
final class SteerCommand implements Subcommand {
    @Parameter(description = "DIR", splitter = FlagParser.Unsplit.class)
    private List<String> folders = new ArrayList<>();

    @Parameter(
            names = "--set",
            placeholder = "KEY=VALUE",
            splitter = FlagParser.Unsplit.class,
            description = "Begin a phase with this `producerRate`, `scale` or `streams.NAME.producerRate`. Repeatable.")
    private List<String> assignments = new ArrayList<>();

    @Parameter(names = "--end", description = "End the measured time now. The run then completes as usual.")
    private boolean end;

    @Override
    public String synopsis() {
        return "steer DIR --set KEY=VALUE | --end";
    }

    @Override
    public String summary() {
        return "Change the rate of the run under way in DIR, or end its measured time.";
    }

    @Override
    public ExitStatus run(Shell shell, FlagParser given) throws IOException {
        if (folders.size() != 1 || end != assignments.isEmpty()) {
            throw new BadInputException("name one results folder, and give either --set or --end, as in"
                    + " steer results/mine --set producerRate=3000");
        }
        SteerSocket.Reply reply =
                SteerSocket.ask(shell.folder().resolve(folders.get(0)), new SteerSocket.Request(assignments, end));
        if (!reply.done()) {
            throw new BadInputException(reply.text() + ". Nothing has changed.");
        }
        shell.out().println(reply.text());
        return ExitStatus.VALID;
    }
}
