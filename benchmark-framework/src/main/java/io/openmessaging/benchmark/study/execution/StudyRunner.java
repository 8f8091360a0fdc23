package io.openmessaging.benchmark.study.execution;

import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.objective.FigureNames;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.probe.HostFacts;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.Leftovers;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.run.PreflightException;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.ResultsFolder;
import io.openmessaging.benchmark.study.SavedPlan;
import io.openmessaging.benchmark.study.StudyOutcome;
import io.openmessaging.benchmark.text.Spelling;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out what is needed of a plan, one run after another. A run that fails does not stop the next. */
public final class StudyRunner {
    private static final Logger LOG = LoggerFactory.getLogger(StudyRunner.class);

    private final Runner runner;
    private final Steering steering;
    private final UnaryOperator<RunResult> pricing;
    private final StudyProgress progress;
    private final Consumer<String> errors;
    private final Consumer<String> warnings;

    /** {@code errors} takes the message of each run that ends before its load. */
    public StudyRunner(
            Runner runner,
            Steering steering,
            UnaryOperator<RunResult> pricing,
            StudyProgress progress,
            Consumer<String> errors,
            Consumer<String> warnings) {
        this.runner = runner;
        this.steering = steering;
        this.pricing = pricing;
        this.progress = progress;
        this.errors = errors;
        this.warnings = warnings;
    }

    /**
     * Throws, and has changed nothing in the folder, when the preflight fails.
     *
     * @param resumed the folder holds this plan already, and its completed runs are part of the outcome
     */
    public StudyOutcome run(List<PlannedRun> plan, boolean resumed, ResultsFolder folder)
            throws IOException, InterruptedException {
        SavedPlan saved = SavedPlan.of(plan);
        try {
            Attempts attempts = resumed ? Attempts.in(folder, saved.id(), pricing, warnings) : Attempts.none();
            List<PlannedRun> remaining = attempts.remaining(plan);
            progress.announce(remaining);
            for (PlannedRun run : remaining) {
                warnOfUndos(run.spec(), attempts);
                removeLeftovers(run.spec(), attempts);
            }
            preflight(remaining);
            folder.begin(saved).ifPresent(progress::setAside);
            return runEach(remaining, attempts, folder);
        } finally {
            runner.stopServices();
        }
    }

    private void warnOfUndos(RunSpec spec, Attempts attempts) {
        attempts.latestFile(spec.placement().number()).ifPresent(file -> {
            try {
                RunFiles.notUndone(file).forEach(fault -> warnings.accept(describe(spec, fault.undoAdvice())));
            } catch (IOException e) {
                LOG.warn("The earlier attempt cannot be read", e);
            }
        });
    }

    /** Of the attempt that is to be repeated. Under {@code --keep}, only if its topics' names are needed again. */
    private void removeLeftovers(RunSpec spec, Attempts attempts) throws InterruptedException {
        Optional<Path> file = attempts.latestFile(spec.placement().number());
        if (file.isEmpty()
                || (spec.keep()
                        && !spec.embedded()
                        && spec.resolved().newTopics().isEmpty())) {
            return;
        }
        try {
            Optional<Leftovers> left = RunFiles.leftovers(file.get());
            if (left.isPresent() && Leftovers.canBeRemovedBy(spec.driver())) {
                runner.remove(left.get(), spec.driver());
            }
        } catch (IOException | BenchmarkException e) {
            warnings.accept(describe(spec, "what the earlier attempt left stays: " + e.getMessage()));
        }
    }

    /**
     * Checks each different run against its system before the first starts. Of an embedded system only the host
     * exists yet, and one that a command prepares need not exist at all. Throws at the first refusal, since each further look at a dead address would
     * take as long again.
     */
    private void preflight(List<PlannedRun> plan) throws InterruptedException {
        Set<List<Object>> checked = new HashSet<>();
        for (PlannedRun run : plan) {
            RunSpec spec = run.spec();
            if (run.hooks().beforeEach() != null) {
                // It may also be what later runs rely on.
                return;
            }
            if (checked.add(List.of(
                    spec.driver(),
                    spec.demand(),
                    spec.embedded(),
                    spec.resolved().newTopics(),
                    spec.embedded() ? spec.messaging().faults() : List.of()))) {
                List<Check> checks = spec.embedded() ? runner.checkHost(spec) : runner.preflight(spec);
                String failures = checks.stream()
                        .filter(check -> check.verdict() == Check.Verdict.FAIL)
                        .map(check -> describe(spec, check.detail()))
                        .collect(Collectors.joining("\n"));
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (!failures.isEmpty()) {
                    LOG.error("Refused by the preflight: {}", failures);
                    throw new PreflightException(failures, null);
                }
            }
        }
    }

    private StudyOutcome runEach(List<PlannedRun> plan, Attempts attempts, ResultsFolder folder) {
        List<Refusal> refusals = new ArrayList<>();
        int refusedOptional = 0;
        int broken = 0;
        boolean interrupted = false;
        List<PlannedRun> waiting = new ArrayList<>(plan);
        while (!interrupted) {
            Optional<PlannedRun> next = next(waiting, attempts);
            if (next.isEmpty()) {
                break;
            }
            PlannedRun run = next.get();
            waiting.removeIf(other -> number(other) == number(run));
            RunSpec spec = run.spec();
            try {
                progress.starting(run, attempts.results());
                Path runFolder = folder.newRunFolder(spec.placement());
                try {
                    RunResult result = pricing.apply(perform(run, runFolder));
                    attempts.add(runFolder.resolve(RunFiles.RESULT), result);
                    interrupted = result.status() == Status.INTERRUPTED;
                    if (result.completed() && Cost.tariffOf(result).isPresent()) {
                        RunFiles.markPriced(runFolder.resolve(RunFiles.RESULT), result, RunJudge.of(result));
                    }
                } catch (PreflightException e) {
                    Refusal refusal = new Refusal(spec, runFolder, BenchmarkException.describe(e));
                    if (run.isOptional()) {
                        // The choice goes on to the next point once it has a result for this one.
                        record(refusal, attempts);
                        refusedOptional++;
                    } else {
                        refusals.add(refusal);
                    }
                    errors.accept(describe(spec, BenchmarkException.describe(e)));
                }
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
                broken++;
                LOG.error("Run {} broke: {}", spec.placement().number(), new Secrets(spec.driver()).stackTrace(e));
                errors.accept(describe(spec, BenchmarkException.describe(e)));
            }
            interrupted |= Thread.interrupted();
            if (!interrupted && run.isOptional()) {
                attempts.results().forEach(StudyRunner::refuseMisspeltGoal);
            }
        }
        if (!attempts.results().isEmpty()) {
            refusals.forEach(refusal -> record(refusal, attempts));
        } else {
            // Fails, as it should, on a folder that holds a log.
            refusals.forEach(refusal -> refusal.folder().toFile().delete());
        }
        return new StudyOutcome(attempts.results(), refusals.size() + refusedOptional, broken, interrupted);
    }

    /** Only a run shows a driver's figures. Without the one to choose by, every other point would run in vain. */
    private static void refuseMisspeltGoal(RunResult run) {
        Goal goal = run.placement().aim().goal();
        if (goal == null || !run.completed()) {
            return;
        }
        List<String> measured =
                run.summary().keySet().stream().map(Declarations::withoutSource).toList();
        goal.figure()
                .filter(figure -> figure.inCase().equals(goal.caseOf(run.placement())))
                .map(figure -> Declarations.withoutSource(figure.name()))
                .filter(name -> !FigureNames.isKnown(name)
                        && measured.stream().noneMatch(each -> each.equals(name) || each.startsWith(name + ".")))
                .flatMap(name -> Spelling.nearMiss(name, measured)
                        .map(meant -> "the run has no " + name + " to choose by; did you mean " + meant + "?"))
                .ifPresent(why -> {
                    throw new BadInputException(why);
                });
    }

    /** An optional run that an earlier command began and did not complete comes first: the choice had asked for it. */
    private Optional<PlannedRun> next(List<PlannedRun> waiting, Attempts attempts) {
        return waiting.stream()
                .filter(run ->
                        run.isOptional() && attempts.latestFile(number(run)).isPresent())
                .findFirst()
                .or(() -> steering.next(waiting, attempts.results()));
    }

    private static int number(PlannedRun run) {
        return run.spec().placement().number();
    }

    private RunResult perform(PlannedRun run, Path folder) throws InterruptedException, IOException {
        if (run.hooks().beforeEach() != null) {
            // The command may change what they stand on, such as a mount.
            runner.stopServices();
        }
        try (HookProcesses commands = new HookProcesses(run, folder)) {
            try {
                commands.beforeEach();
            } catch (BenchmarkException e) {
                String cause = "before-each failed: " + e.getMessage();
                errors.accept(describe(run.spec(), cause));
                return saveUnstarted(run.spec(), folder, cause);
            }
            return runner.run(run.spec(), folder, commands.faults());
        }
    }

    /** A report that left the run out would look complete. */
    private void record(Refusal refusal, Attempts attempts) {
        try {
            attempts.add(
                    refusal.folder().resolve(RunFiles.RESULT),
                    saveUnstarted(refusal.spec(), refusal.folder(), "its preflight refused it: " + refusal.cause()));
        } catch (IOException | BenchmarkException e) {
            errors.accept(describe(refusal.spec(), BenchmarkException.describe(e)));
        }
    }

    private static RunResult saveUnstarted(RunSpec spec, Path folder, String cause) throws IOException {
        RunResult result = new RunResult(
                RunResult.FORMAT_VERSION,
                Status.FAILED,
                new Secrets(spec.driver()).scrub(cause),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                SavedSpec.of(spec),
                new Environment(HostFacts.version(), Map.of(), Map.of()),
                List.of(),
                Totals.NONE,
                Map.of(),
                List.of(),
                Map.of(),
                List.of(),
                Map.of(),
                Map.of(),
                Timeline.EMPTY,
                Map.of(),
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                List.of());
        new RunFiles(folder).save(result);
        return result;
    }

    private static String describe(RunSpec spec, String cause) {
        return spec.placement().describe() + ": " + new Secrets(spec.driver()).scrub(cause);
    }

    private record Refusal(RunSpec spec, Path folder, String cause) {}
}
