package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.secret.OutputMask;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.probe.HostFacts;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.run.PreflightException;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Picks the sub-command, runs it, and turns whatever goes wrong into a message and an exit status. */
public final class CommandLine {
    /** By first argument. Anything else is OMB's command, which has no name. */
    private static final Map<String, Supplier<Subcommand>> COMMANDS = new TreeMap<>(Map.of(
            "capture",
            CaptureCommand::new,
            "clean",
            CleanCommand::new,
            "doctor",
            DoctorCommand::new,
            "report",
            ReportCommand::new,
            "compare",
            CompareCommand::new,
            "steer",
            SteerCommand::new,
            "study",
            StudyCommand::new));

    private final Shell shell;

    /** The flags of every command. */
    static final class GeneralFlags {
        @Parameter(
                names = {"-h", "--help"},
                description = "Print the usage.")
        boolean help;

        @Parameter(names = "--version", description = "Print the version.")
        boolean version;
    }

    public CommandLine(Shell shell) {
        this.shell = shell;
    }

    /** Never throws and never exits. Interrupting the calling thread ends the command as Ctrl-C does. */
    public int run(String... arguments) {
        try {
            Logging.start(shell.out(), shell.interactive());
            ChildJvm.maskLogsWith(() -> new OutputMask(Logging::scrub));
            return dispatch(List.of(arguments)).code();
        } catch (InterruptedException e) {
            shell.error("interrupted before anything was run");
            return ExitStatus.INTERRUPTED.code();
        } catch (BadInputException | PreflightException e) {
            shell.error(BenchmarkException.describe(e));
            return ExitStatus.BAD_INPUT.code();
        } catch (IOException | RuntimeException | Error e) {
            Secrets byForm = new Secrets(Settings.EMPTY);
            LoggerFactory.getLogger(CommandLine.class).error("The command broke: {}", byForm.stackTrace(e));
            shell.error(byForm.scrub(BenchmarkException.describe(e)));
            return (Thread.interrupted() ? ExitStatus.INTERRUPTED : ExitStatus.BROKE).code();
        } finally {
            shell.out().flush();
            shell.err().flush();
        }
    }

    /** OMB's command first. */
    static List<Subcommand> commands() {
        return Stream.concat(
                        Stream.of(new DefaultCommand()),
                        COMMANDS.values().stream().map(Supplier::get))
                .toList();
    }

    static Subcommand named(List<String> arguments) {
        return COMMANDS.getOrDefault(arguments.isEmpty() ? "" : arguments.get(0), DefaultCommand::new)
                .get();
    }

    static List<String> afterName(Subcommand command, List<String> arguments) {
        return arguments.subList(command instanceof DefaultCommand ? 0 : 1, arguments.size());
    }

    private ExitStatus dispatch(List<String> arguments) throws IOException, InterruptedException {
        Subcommand command = named(arguments);
        GeneralFlags general = new GeneralFlags();
        FlagParser parser = new FlagParser(command, general);
        if (arguments.isEmpty()) {
            shell.err().print(usage(commands(), parser));
            return ExitStatus.BAD_INPUT;
        }
        parser.parse(afterName(command, arguments));
        if (general.help) {
            shell.out().print(usage(command instanceof DefaultCommand ? commands() : List.of(command), parser));
            return ExitStatus.VALID;
        }
        if (general.version) {
            shell.out().println("Brokerlab " + HostFacts.version());
            return ExitStatus.VALID;
        }
        return command.run(shell, parser);
    }

    private static String usage(List<Subcommand> commands, FlagParser parser) {
        StringBuilder text = new StringBuilder("Usage:\n");
        commands.forEach(command ->
                text.append("  bin/benchmark " + command.synopsis() + "\n      " + command.summary() + "\n"));
        return text + parser.describeFlags()
                + "\nExit status: 0 valid, 1 a run broke, 2 bad input or failed preflight, 3 a check or the gate failed,\n"
                + "4 cannot tell, 130 interrupted.\n"
                + "Workload keys and more: docs/reference/keys.md\n";
    }
}
