package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.CommandConfig;
import io.openmessaging.benchmark.config.file.DriverFile;
import io.openmessaging.benchmark.config.file.SavedDriver;
import io.openmessaging.benchmark.config.file.TargetSystem;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.Leftovers;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.result.read.FileSearch;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.study.FolderLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes what saved runs created and left. */
@Parameters(separators = "=")
final class CleanCommand implements Subcommand {
    @Parameter(description = "DIR", splitter = FlagParser.Unsplit.class)
    private List<String> paths = new ArrayList<>();

    @Parameter(
            names = {"-d", "--drivers"},
            placeholder = "FILES",
            description = "Driver files with the credentials, which results do not hold.")
    private List<String> drivers = new ArrayList<>();

    @Parameter(names = "--bootstrap-servers", placeholder = "LIST", description = "Where the runs' cluster is now.")
    private @Nullable String bootstrapServers;

    @Parameter(
            names = CommandConfig.FLAG,
            placeholder = "FILE",
            description = "A `client.properties` with the credentials.")
    private @Nullable String commandConfig;

    @Parameter(
            names = "--set",
            placeholder = "KEY=VALUE",
            splitter = FlagParser.Unsplit.class,
            description = "Override a driver key after `driver.`. Repeatable.")
    private List<String> assignments = new ArrayList<>();

    @Parameter(names = "--dry-run", description = "List what would be removed, and connect to nothing.")
    private boolean dryRun;

    @ParametersDelegate
    private WorkerFlags workerFlags = new WorkerFlags();

    @Override
    public String synopsis() {
        return "clean [flags] DIR";
    }

    @Override
    public String summary() {
        return "Remove the topics, groups and objects that the runs saved in DIR created and left, and print what would undo their faults.";
    }

    /** What to tell the user of these runs, which were planned by one command. */
    static String advice(Path folder, List<RunSpec> runs) {
        List<String> words = new ArrayList<>(List.of("clean", folder.toString()));
        runs.stream()
                .filter(run -> SavedDriver.lacksValues(SavedSpec.of(run).driver()))
                .map(RunSpec::command)
                .flatMap(command -> credentialFlags(command).stream())
                .distinct()
                .forEach(words::addAll);
        return "To remove the topics, groups or objects that were left: " + Text.command(words);
    }

    /** The flags of a run's command that lead to its credentials, each with its value. */
    private static List<List<String>> credentialFlags(List<String> command) {
        // The properties may hold another address than the one that the run used.
        List<List<String>> flags = (command.contains(CommandConfig.FLAG)
                        ? Stream.of("--drivers", "--bootstrap-servers", CommandConfig.FLAG)
                        : Stream.of("--drivers"))
                .filter(command::contains)
                .map(flag -> List.of(flag, command.get(command.indexOf(flag) + 1)))
                .toList();
        return flags.isEmpty() ? List.of(List.of("--drivers", "DRIVER_FILE")) : flags;
    }

    @Override
    public ExitStatus run(Shell shell, FlagParser given) throws IOException, InterruptedException {
        List<Path> runs = savedRuns(shell);
        UnaryOperator<Settings> restore = restorer(shell);
        Terminal terminal = new Terminal(shell.out(), shell.interactive());
        Runner runner = new Runner(Clock.SYSTEM, workerFlags.workers(Clock.SYSTEM, List.of(), shell), terminal);
        ExitStatus status = ExitStatus.VALID;
        boolean found = false;
        for (Path run : runs) {
            try (Closeable lock = FolderLock.around(run)) {
                // First, since the system may not answer until they are undone. A result can be anyone's, so they never
                // run.
                for (FaultRecord fault : RunFiles.notUndone(run)) {
                    found = true;
                    terminal.print(run.getParent() + ": " + fault.undoAdvice());
                }
                Optional<Leftovers> left = RunFiles.leftovers(run);
                if (left.isPresent()) {
                    found = true;
                    Created created = left.get().created();
                    terminal.print(run.getParent() + " left:\n  " + String.join("\n  ", created.remaining()));
                    if (!dryRun) {
                        runner.remove(left.get(), restore.apply(left.get().driver()));
                        terminal.print("Removed.");
                    }
                }
            } catch (BenchmarkException e) {
                shell.error(run.getParent() + ": " + e.getMessage());
                status = e instanceof BadInputException ? ExitStatus.BAD_INPUT : ExitStatus.BROKE;
            } catch (IOException e) {
                shell.error(
                        e instanceof FileSystemException
                                ? BenchmarkException.describe(e)
                                : String.valueOf(e.getMessage()));
                status = ExitStatus.BROKE;
            }
        }
        if (!found && status == ExitStatus.VALID) {
            terminal.print("No run here has a record of anything left.");
        }
        return status;
    }

    private List<Path> savedRuns(Shell shell) throws IOException {
        if (paths.size() != 1 || !Files.exists(shell.folder().resolve(paths.get(0)))) {
            throw new BadInputException((paths.size() == 1 ? paths.get(0) + ": no such folder; " : "")
                    + "name one folder of results: " + synopsis());
        }
        return FileSearch.under(shell.folder().resolve(paths.get(0)), shell::warning).stream()
                .filter(file -> file.endsWith(RunFiles.RESULT) || file.endsWith(RunFiles.SUPERSEDED))
                .toList();
    }

    private UnaryOperator<Settings> restorer(Shell shell) {
        Problems problems = new Problems();
        List<Assignment> overrides = assignments.stream()
                .map(text -> Assignment.parse("--set", text))
                .toList();
        overrides.stream()
                .filter(override -> !override.isForDriver())
                .forEach(override -> problems.error(override.place(), "clean takes only keys that start with driver."));
        problems.throwErrors();
        TargetSystem target = TargetSystem.of(false, bootstrapServers, commandConfig, shell.folder());
        List<Settings> files = drivers.stream()
                .map(name -> DriverFile.read(InputFile.locate(name.strip(), shell.folder())))
                .flatMap(file -> file.resolve(overrides, target, Demand.MINIMAL, problems).stream())
                .toList();
        problems.throwErrors();
        return saved -> {
            Settings driver = SavedDriver.restore(saved, files, overrides, target);
            Logging.hideSecretsOf(driver);
            return driver;
        };
    }
}
