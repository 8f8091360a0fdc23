package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.run.Workers;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OMB's flags that say where the load comes from. */
final class WorkerFlags {
    private static final String DEFAULT_FILE = "workers.yaml";

    @Parameter(
            names = {"-w", "--workers"},
            placeholder = "URLS",
            description = "Remote workers, joined by commas. Not supported yet.")
    private List<String> workers = new ArrayList<>();

    @Parameter(
            names = {"-wf", "--workers-file"},
            placeholder = "FILE",
            description = "A YAML list of remote workers. Default: `workers.yaml`, if it exists. Not supported yet.")
    private @Nullable String workersFile;

    @Parameter(
            names = {"-x", "--extra"},
            description = "Let two thirds of the remote workers consume, not half.")
    boolean extraConsumers;

    /** Refuses remote workers: running on this host in their place would give a wrong number that looks right. */
    Workers workers(Clock clock, Shell shell) {
        if (!workers.isEmpty() || workersFile != null) {
            throw new BadInputException("remote workers are not supported yet; leave out --workers and --workers-file");
        }
        if (Files.exists(shell.folder().resolve(DEFAULT_FILE))) {
            throw new BadInputException(DEFAULT_FILE + ": remote workers are not supported yet; move this file away");
        }
        return Workers.local(clock);
    }
}
