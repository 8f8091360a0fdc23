package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.worker.http.Tls;
import io.openmessaging.benchmark.worker.http.Token;
import io.openmessaging.benchmark.worker.http.WorkerConnector;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** OMB's flags that say where the load comes from. */
@Parameters(separators = "=")
final class WorkerFlags {
    private static final String DEFAULT_FILE = "workers.yaml";

    @Parameter(
            names = {"-w", "--workers"},
            placeholder = "URLS",
            description = "Remote workers, joined by commas.")
    private List<String> workers = new ArrayList<>();

    @Parameter(
            names = {"-wf", "--workers-file"},
            placeholder = "FILE",
            description = "A YAML file that lists `workers` and `monitors`. Default: `workers.yaml`, if it exists.")
    private @Nullable String workersFile;

    @Parameter(
            names = "--workers-ca",
            placeholder = "FILE",
            description = "The PEM certificates that `https` workers are trusted by. Default: the JVM's.")
    private @Nullable String authority;

    @Parameter(
            names = {"-x", "--extra"},
            description = "Let two thirds of the remote workers consume, not half.")
    boolean extraConsumers;

    /** Connects to nothing. */
    Workers workers(Clock clock, List<RunSpec> plan, Shell shell) {
        WorkersFile hosts = read(shell);
        if (hosts.equals(WorkersFile.NONE)) {
            return Workers.local(clock);
        }
        if (plan.stream().anyMatch(RunSpec::embedded)) {
            hosts.workers().forEach(WorkerFlags::refuseElsewhere);
        }
        WorkerConnector dialer = new WorkerConnector(
                Token.of(Token.VARIABLE, System.getenv(Token.VARIABLE)).orElse(null),
                authority == null ? null : Tls.trusting(shell.folder().resolve(authority)));
        Workers loaded = hosts.workers().isEmpty()
                ? Workers.local(clock)
                : Workers.split(hosts.workers().stream().map(dialer::worker).toList(), extraConsumers);
        return loaded.withMonitors(hosts.monitors().stream().map(dialer::worker).toList());
    }

    /** Throws for flags or a file that cannot be right. */
    WorkersFile read(Shell shell) {
        if (!workers.isEmpty()) {
            if (workersFile != null) {
                throw new BadInputException("--workers and --workers-file both list the workers; keep one");
            }
            return WorkersFile.of(workers);
        }
        String name = Objects.requireNonNullElse(workersFile, DEFAULT_FILE);
        Path file = shell.folder().resolve(name);
        if (workersFile == null && !Files.exists(file)) {
            return WorkersFile.NONE;
        }
        Problems problems = new Problems();
        WorkersFile read = WorkersFile.read(file, name, problems);
        problems.warnings().forEach(shell::warning);
        return read;
    }

    private static void refuseElsewhere(WorkersFile.Entry worker) {
        try {
            InetAddress address = InetAddress.getByName(worker.url().getHost());
            if (!address.isLoopbackAddress() && NetworkInterface.getByInetAddress(address) == null) {
                throw new BadInputException("--embedded starts brokers on this host's loopback, which the worker "
                        + worker.url() + " cannot reach; list workers on this host, or use --bootstrap-servers");
            }
        } catch (IOException e) {
            throw new BadInputException("the worker " + worker.url() + " cannot be found ("
                    + BenchmarkException.describe(e) + "); check its spelling");
        }
    }
}
