package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.report.Reports;
import io.openmessaging.benchmark.report.omb.OmbFiles;
import io.openmessaging.benchmark.report.omb.OmbView;
import io.openmessaging.benchmark.report.terminal.Listeners;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.report.terminal.OperationLines;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.ResultsFolder;
import io.openmessaging.benchmark.study.SavedPlan;
import io.openmessaging.benchmark.study.StudyOutcome;
import io.openmessaging.benchmark.study.StudyProgress;
import io.openmessaging.benchmark.study.StudyRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out a plan, for each command that runs one: its flags say on which workers, and where results go. */
@Parameters(separators = "=")
final class Execution {
    @Parameter(
            names = "--results",
            placeholder = "DIR",
            description = "Where results go. Default: a new folder under `results/`.")
    private @Nullable String results;

    @Parameter(
            names = {"-o", "--output"},
            placeholder = "FILE",
            description = "Where OMB's JSON goes. Default: `omb/` under `--results`, or else the current folder.")
    private String output = "";

    @Parameter(
            names = "--dry-run",
            description = "Validate the files, print the resolved runs as JSON, and connect to nothing.")
    private boolean dryRun;

    @ParametersDelegate
    private WorkerFlags workerFlags = new WorkerFlags();

    @Parameter(
            names = "--resume",
            placeholder = "DIR",
            description = "Add to these results the runs of the same command that did not complete.")
    private @Nullable String resume;

    /** The plan that is to be continued, if any. */
    Optional<SavedPlan> resumed(Shell shell) {
        if (resume != null
                && results != null
                && !shell.folder()
                        .resolve(results)
                        .normalize()
                        .equals(shell.folder().resolve(resume).normalize())) {
            throw new BadInputException("--resume names the results folder; leave out --results");
        }
        return Optional.ofNullable(resume).map(shell.folder()::resolve).map(SavedPlan::read);
    }

    ExitStatus carryOut(List<PlannedRun> planned, boolean strict, Shell shell)
            throws IOException, InterruptedException {
        List<PlannedRun> runs =
                resumed(shell).map(saved -> saved.resume(planned)).orElse(planned);
        List<RunSpec> plan = runs.stream().map(PlannedRun::spec).toList();
        if (dryRun) {
            workerFlags.read(shell);
            shell.out().println(describe(plan));
            return ExitStatus.VALID;
        }
        checkOutput(shell);
        Clock clock = Clock.SYSTEM;
        Workers workers = workerFlags.workers(clock, plan, shell);
        String named = resume == null ? results : resume;
        ResultsFolder folder = named == null
                ? ResultsFolder.under(shell.folder().resolve("results"))
                : ResultsFolder.at(shell.folder().resolve(named));
        Terminal terminal = new Terminal(shell.out(), shell.interactive());
        Runner runner = new Runner(
                clock,
                workers,
                Listeners.of(terminal, new OperationLines(shell.err()), new OmbView(ombFiles(folder, shell))));
        StudyProgress progress = new StudyProgress(runs.size(), clock, terminal::print);
        StudyOutcome outcome = new StudyRunner(runner, progress, shell::error)
                .run(runs, resume != null, folder, () -> Logging.toFile(folder.log()));
        Findings findings = Findings.of(outcome.results());
        if (outcome.results().isEmpty() && outcome.broken() == 0) {
            folder.removeIfUnused();
        } else {
            terminal.summarise(findings);
            if (!outcome.results().isEmpty()) {
                Reports.write(findings, folder.path());
                terminal.conclude(findings);
            }
            terminal.print("Results and log: " + folder.path());
            if (runs.size() > 1
                    && outcome.results().stream()
                                    .filter(run -> run.status() == Status.COMPLETED)
                                    .count()
                            < runs.size()) {
                terminal.print("To run what did not complete, repeat this command with --resume " + folder.path());
            }
        }
        return ExitStatus.of(outcome, findings, strict);
    }

    /** Only ASCII, so that the JSON survives any terminal's encoding. */
    private static String describe(List<RunSpec> plan) throws IOException {
        List<Map<String, Settings>> runs = new ArrayList<>();
        for (RunSpec spec : plan) {
            Map<String, Settings> run = new LinkedHashMap<>();
            run.put("workload", spec.workload());
            run.put("driver", new Secrets(spec.driver()).masked());
            runs.add(run);
        }
        return new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(Map.of("runs", runs));
    }

    /** Better to learn this now than when the run has ended. */
    private void checkOutput(Shell shell) {
        Path file = shell.folder().resolve(output);
        if (!output.isEmpty() && Files.isDirectory(file)) {
            throw new BadInputException("--output " + output + ": this is a folder; name a file, or use --results");
        }
        Path parent = file.toAbsolutePath().getParent();
        while (parent != null && !Files.exists(parent)) {
            parent = parent.getParent();
        }
        if (!output.isEmpty()
                && !Files.exists(file)
                && parent != null
                && !(Files.isDirectory(parent) && Files.isWritable(parent))) {
            throw new BadInputException(
                    "--output " + output + ": cannot write in " + parent + "; choose another place");
        }
    }

    private OmbFiles ombFiles(ResultsFolder folder, Shell shell) {
        if (!output.isEmpty()) {
            return OmbFiles.named(shell.folder().resolve(output));
        }
        return OmbFiles.in(
                results == null
                                && (resume == null
                                        || !Files.exists(folder.path().resolve("omb")))
                        ? shell.folder()
                        : folder.path().resolve("omb"));
    }
}
