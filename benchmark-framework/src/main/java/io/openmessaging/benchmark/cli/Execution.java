package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.choice.ChoiceSteering;
import io.openmessaging.benchmark.cli.prices.PricesFlag;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.report.Reports;
import io.openmessaging.benchmark.report.live.LivePage;
import io.openmessaging.benchmark.report.live.StudyWatch;
import io.openmessaging.benchmark.report.omb.OmbFiles;
import io.openmessaging.benchmark.report.omb.OmbView;
import io.openmessaging.benchmark.report.terminal.Listeners;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.report.terminal.OperationLines;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.PreflightException;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.HeapNeed;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.steer.SteerRequests;
import io.openmessaging.benchmark.run.steer.SteerServer;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.ResultsFolder;
import io.openmessaging.benchmark.study.SavedPlan;
import io.openmessaging.benchmark.study.StudyOutcome;
import io.openmessaging.benchmark.study.execution.StudyProgress;
import io.openmessaging.benchmark.study.execution.StudyRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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

    @ParametersDelegate
    private DetailsFlag details = new DetailsFlag();

    @ParametersDelegate
    private PricesFlag prices = new PricesFlag();

    private List<SavedPlan> savedPlans = List.of();

    /** The latest of the plans that could be continued, if any. */
    Optional<SavedPlan> resumed(Shell shell) {
        if (resume != null
                && results != null
                && !shell.folder()
                        .resolve(results)
                        .normalize()
                        .equals(shell.folder().resolve(resume).normalize())) {
            throw new BadInputException("--resume names the results folder; leave out --results");
        }
        savedPlans = resume == null ? List.of() : SavedPlan.allIn(shell.folder().resolve(resume), shell::warning);
        return savedPlans.stream().findFirst();
    }

    /** The runs as the latest command that had the same ones planned them. */
    private List<PlannedRun> asSaved(List<PlannedRun> planned) {
        List<BadInputException> refusals = new ArrayList<>();
        for (SavedPlan saved : savedPlans) {
            try {
                return saved.resume(planned.stream()
                        .map(run -> run.movedTo(saved, savedPlans.get(0)))
                        .toList());
            } catch (BadInputException e) {
                refusals.add(e);
            }
        }
        throw refusals.get(0);
    }

    ExitStatus carryOut(List<PlannedRun> planned, boolean strict, Shell shell)
            throws IOException, InterruptedException {
        List<PlannedRun> runs = savedPlans.isEmpty() ? planned : asSaved(planned);
        List<RunSpec> plan = runs.stream().map(PlannedRun::spec).toList();
        UnaryOperator<RunResult> pricing = prices.pricing(plan, shell.folder(), shell::warning);
        if (dryRun) {
            workerFlags.read(shell);
            shell.out().println(describe(plan));
            if (shell.interactive()) {
                // A study's JSON is thousands of lines, and a person sees only the last.
                new StudyProgress(runs.size(), Clock.SYSTEM, shell.err()::println, standing -> {}).announce(runs);
            }
            return ExitStatus.VALID;
        }
        String named = resume == null ? results : resume;
        if (!output.isEmpty()) {
            checkOutput(
                    shell.folder().resolve(output),
                    named == null ? null : shell.folder().resolve(named),
                    plan);
        }
        Workers workers = workerFlags.workers(Clock.SYSTEM, plan, shell);
        Terminal terminal = new Terminal(shell.out(), shell.interactive());
        SteerRequests requests = new SteerRequests(terminal::notice);
        try (ResultsFolder folder = named == null
                        ? ResultsFolder.under(shell.folder().resolve("results"))
                        : ResultsFolder.at(shell.folder().resolve(named));
                SteerServer unused = listen(folder, requests);
                LivePage page = new LivePage(folder.path())) {
            StudyWatch watch = new StudyWatch(now -> {
                if (page.show(now)) {
                    terminal.print("Watch it in a browser: " + folder.path().resolve(ResultsFolder.PAGE));
                }
                terminal.show(now);
            });
            if (!details.wanted() && plan.stream().anyMatch(Execution::isOfStudy)) {
                Logging.keepOmbLinesOffScreen();
            }
            Runner runner = new Runner(
                    Clock.SYSTEM,
                    workers,
                    Listeners.of(
                            terminal,
                            requests,
                            watch,
                            new OperationLines(shell.err()),
                            new OmbView(ombFiles(folder, shell))));
            StudyProgress progress = new StudyProgress(runs.size(), Clock.SYSTEM, terminal::print, watch::starting);
            Consumer<String> errors = error -> {
                terminal.clear();
                shell.error(error);
            };
            try {
                StudyOutcome outcome = new StudyRunner(
                                runner, new ChoiceSteering(), pricing, progress, errors, shell::warning)
                        .run(runs, resume != null, folder);
                Findings findings = Findings.of(outcome.results());
                conclude(outcome, findings, runs, folder, terminal);
                return ExitStatus.of(outcome, findings, strict);
            } catch (PreflightException e) {
                terminal.print("Log: " + folder.log());
                throw e;
            } finally {
                terminal.clear();
                if (folder.holdsLeftovers()) {
                    terminal.print(CleanCommand.advice(folder.path(), plan));
                }
            }
        }
    }

    private static SteerServer listen(ResultsFolder folder, SteerRequests requests) throws IOException {
        Logging.toFile(folder.log());
        return SteerServer.in(folder.path(), requests);
    }

    /** Scripts read OMB's lines from OMB's form of the command, which has no study file, sweep or repeat. */
    private static boolean isOfStudy(RunSpec spec) {
        Placement place = spec.placement();
        return !place.aim().title().isEmpty() || !place.swept().isEmpty() || place.repeat() > 1;
    }

    private void conclude(
            StudyOutcome outcome, Findings findings, List<PlannedRun> plan, ResultsFolder folder, Terminal terminal)
            throws IOException {
        if (outcome.results().isEmpty() && outcome.broken() == 0) {
            terminal.print("Log: " + folder.log());
            return;
        }
        if (!outcome.results().isEmpty()) {
            terminal.conclude(findings, details.wanted());
            Reports.write(findings, folder);
            terminal.print("Report: " + folder.path().resolve(ResultsFolder.PAGE));
        }
        terminal.print("Results and log: " + folder.path());
        Set<Integer> completed = outcome.results().stream()
                .filter(RunResult::completedAsPlanned)
                .map(run -> run.placement().number())
                .collect(Collectors.toSet());
        List<PlannedRun> left = plan.stream()
                .filter(run -> !completed.contains(run.spec().placement().number()))
                .toList();
        if (plan.size() > 1
                && (!findings.allCompleted()
                        || new ChoiceSteering().next(left, outcome.results()).isPresent())) {
            terminal.print("To run what did not complete, repeat this command with --resume " + folder.path());
        }
    }

    /** Only ASCII, so that the JSON survives any terminal's encoding. */
    private static String describe(List<RunSpec> plan) throws IOException {
        List<Map<String, Object>> runs = new ArrayList<>();
        for (RunSpec spec : plan) {
            Map<String, Object> run = new LinkedHashMap<>();
            run.put("workload", spec.workload());
            run.put("driver", new Secrets(spec.driver()).masked());
            run.put("heapMiB", HeapNeed.of(spec).advisedMiB());
            runs.add(run);
        }
        return new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(Map.of("runs", runs));
    }

    /** Better to learn this now than when the run has ended. */
    private void checkOutput(Path file, @Nullable Path resultsFolder, List<RunSpec> plan) throws IOException {
        String flag = "--output " + output + ": ";
        if (Files.isDirectory(file)) {
            throw new BadInputException(flag + "this is a folder; name a file, or use --results");
        }
        if (resultsFolder != null
                && file.normalize().startsWith(resultsFolder.normalize())
                && ResultsFolder.usesName(resultsFolder
                        .normalize()
                        .relativize(file.normalize())
                        .getName(0)
                        .toString())) {
            throw new BadInputException(flag + "the results folder needs this name; choose another");
        }
        if (!OmbFiles.mayReplace(file) || isPayload(file, plan)) {
            throw new BadInputException(flag + "this file is an input, or no earlier result, and would be overwritten;"
                    + " give -o the name of a new file");
        }
        Path parent = file.toAbsolutePath().getParent();
        while (parent != null && !Files.exists(parent)) {
            parent = parent.getParent();
        }
        if (!Files.exists(file) && parent != null && !(Files.isDirectory(parent) && Files.isWritable(parent))) {
            throw new BadInputException(flag + "cannot write in " + parent + "; choose another place");
        }
    }

    /** The one kind of input that can be an earlier result too. */
    private static boolean isPayload(Path file, List<RunSpec> plan) throws IOException {
        byte[] content = Files.isRegularFile(file) && !OmbFiles.isDevice(file) ? Files.readAllBytes(file) : null;
        return plan.stream()
                .flatMap(spec -> spec.payloads().stream())
                .anyMatch(payload -> Arrays.equals(payload, content));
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
