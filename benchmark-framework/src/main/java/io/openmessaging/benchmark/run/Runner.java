package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.check.ProbeChecks;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.loader.DriverBuild;
import io.openmessaging.benchmark.loader.Extensions;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.Leftovers;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.fault.GivenFault;
import io.openmessaging.benchmark.run.fault.RunFaults;
import io.openmessaging.benchmark.run.fleet.FileLoans;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.fleet.HeapNeed;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.messaging.MessagingScenario;
import io.openmessaging.benchmark.run.operation.OperationsScenario;
import io.openmessaging.benchmark.run.recording.Journal;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Scenario;
import io.openmessaging.benchmark.run.setup.MessagingSetUp;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
import io.openmessaging.benchmark.worker.CleanUpCommand;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.RunCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a {@link RunSpec} into a {@link RunResult}, and releases everything but embedded services that may be kept. */
public final class Runner {
    private static final Duration PREFLIGHT_LIMIT = Timeouts.scaled(Duration.ofSeconds(60));

    private static final Duration REMOVE_LIMIT = Duration.ofMinutes(10);

    private final Clock clock;
    private final Workers workers;
    private final RunListener listener;
    private final EmbeddedServices services;
    private final Set<String> announced = new HashSet<>();

    public Runner(Clock clock, Workers workers, RunListener listener) {
        this.clock = clock;
        this.workers = workers;
        this.listener = listener;
        this.services = new EmbeddedServices(listener);
    }

    /**
     * A run that breaks or is interrupted still gives a result, with every sample so far. An interrupt that comes
     * too late to change the result stays set on the thread.
     *
     * @throws PreflightException when the run was refused before anything was created
     * @throws InterruptedException when it was interrupted before then
     */
    public RunResult run(RunSpec spec, Path folder) throws InterruptedException {
        return run(spec, folder, List.of());
    }

    /** As {@link #run(RunSpec, Path)}, with the user's commands beside the workload's faults. */
    public RunResult run(RunSpec spec, Path folder, List<GivenFault> commands) throws InterruptedException {
        listener.runStarted(spec, folder);
        try (Fleet fleet = new Fleet(workers, listener::warning)) {
            DriverBuild build = findDriver(spec);
            Settings driver = admit(spec, build, folder, fleet);
            Scenario scenario = scenarioOf(spec, fleet, commands);
            try {
                Journal journal = new Journal(spec, scenario, folder);
                journal.addFacts(Map.of(DriverBuild.FACTS, build.facts()));
                RunFaults faults = new RunFaults(spec, commands, services::with, fleet, scenario, journal, listener);
                return new Run(spec, clock, fleet, services, scenario, journal, faults, listener).perform(driver);
            } catch (IOException e) {
                throw Journal.cannotWrite(e);
            }
        } finally {
            services.runIsOver();
        }
    }

    /** Removes what a saved run left, and notes that in its file. The driver file must have its credentials. */
    public void remove(Leftovers left, Settings driver) throws InterruptedException {
        Created created = left.created();
        try {
            if (left.embedded()) {
                for (ServiceProvider provider : Extensions.of(ServiceProvider.class)) {
                    created.objects()
                            .forEach(name -> provider.deleteFolder(driver, new Service.Folder(created.system(), name)));
                }
            } else {
                try (Fleet fleet = new Fleet(workers, listener::warning)) {
                    fleet.claim();
                    withDriver(
                            driver,
                            fleet,
                            () -> fleet.onLeadDespiteQuotas(
                                            "deleting", REMOVE_LIMIT, new CleanUpCommand.Remove(created))
                                    .forEach(
                                            topic -> listener.warning(
                                                    "the topic " + topic
                                                            + " stays, since nothing shows that this run created it; if it is yours, delete it by hand")));
                }
            }
        } catch (BenchmarkException e) {
            throw new BenchmarkException(new Secrets(driver).scrub(BenchmarkException.describe(e)));
        }
        RunFiles.markRemoved(left.file());
    }

    /** Opens the driver on the lead worker for one step outside a run. */
    private static void withDriver(Settings driver, Fleet fleet, Run.Step step) throws InterruptedException {
        try {
            fleet.openLead(driver, PREFLIGHT_LIMIT);
            step.run();
        } finally {
            fleet.onLead("closing the driver", Fleet.BRIEF, new RunCommand.Close());
        }
    }

    /** Stops the embedded services that the last run left up for the next. */
    public void stopServices() {
        services.close();
    }

    /** Whether the workers and the system can take the run. For an embedded run it starts and stops the services. */
    public List<Check> preflight(RunSpec spec) throws InterruptedException {
        try (ScratchFolder logs = ScratchFolder.in(Path.of(System.getProperty("java.io.tmpdir")));
                EmbeddedServices own = new EmbeddedServices(listener);
                Fleet fleet = new Fleet(workers, listener::warning)) {
            fleet.claim();
            List<Check> checks = new ArrayList<>(DriverCheck.ofWorkers(spec.driver(), findDriver(spec), fleet));
            if (checks.stream().noneMatch(check -> check.verdict() == Check.Verdict.FAIL)) {
                checks.addAll(checkAhead(spec, own.startFor(spec, logs.path()), fleet));
            }
            return checks;
        } catch (BenchmarkException | IOException e) {
            throwIfInterrupted();
            return List.of(Check.fail("preflight", describe(spec, e)));
        }
    }

    /** What can be known of an embedded run without starting its services. */
    public List<Check> checkHost(RunSpec spec) {
        try {
            EmbeddedServices.driverOf(spec).checkHost(spec.driver());
            services.prepare(spec);
            return workers.all().get(0) instanceof LocalWorker
                    ? List.of(HeapNeed.of(spec).check(Runtime.getRuntime().maxMemory()))
                    : List.of();
        } catch (BenchmarkException e) {
            return List.of(Check.fail("preflight", describe(spec, e)));
        }
    }

    private Scenario scenarioOf(RunSpec spec, Fleet fleet, List<GivenFault> commands) {
        return spec.operations()
                .<Scenario>map(workload -> new OperationsScenario(spec, workload, fleet, listener))
                .orElseGet(() -> new MessagingScenario(
                        spec, commands.stream().map(GivenFault::fault).toList(), fleet, listener));
    }

    /** Says once which jar it is, unless there is only ours. */
    private DriverBuild findDriver(RunSpec spec) {
        try {
            DriverBuild build = InstalledDriver.of(spec.driver()).build();
            build.announcement(spec.driver().text("driverClass").orElseThrow())
                    .filter(announced::add)
                    .ifPresent(listener::notice);
            return build;
        } catch (BenchmarkException e) {
            throw new PreflightException(describe(spec, e), e);
        }
    }

    private Settings admit(RunSpec spec, DriverBuild build, Path folder, Fleet fleet) throws InterruptedException {
        try {
            fleet.claim();
            heed(DriverCheck.ofWorkers(spec.driver(), build, fleet));
            Settings driver = services.startFor(spec, folder);

            listener.step("preflight");
            heed(checkAhead(spec, driver, fleet));
            return driver;
        } catch (BenchmarkException e) {
            throwIfInterrupted();
            throw new PreflightException(describe(spec, e), e);
        }
    }

    /** Refuses the run if any failed, and passes the warnings on. */
    private void heed(List<Check> checks) {
        String failures = checks.stream()
                .filter(check -> check.verdict() == Check.Verdict.FAIL)
                .map(Check::detail)
                .collect(Collectors.joining("\n"));
        if (!failures.isEmpty()) {
            throw new BenchmarkException(failures);
        }
        checks.stream()
                .filter(check -> check.verdict() == Check.Verdict.WARN)
                .forEach(check -> listener.warning(check.detail()));
    }

    private static List<Check> checkAhead(RunSpec spec, Settings driver, Fleet fleet) throws InterruptedException {
        Secrets secrets = new Secrets(spec.driver());

        List<Check> checks = ProbeChecks.merge(fleet.onEach("preflight", PREFLIGHT_LIMIT, worker -> {
                    List<Demand> shares = HeapNeed.sharesOf(worker, spec, fleet);
                    List<Check> own = new ArrayList<>();
                    for (DriverUse use : DriverUse.of(spec, driver, shares)) {
                        worker.execute(new RunCommand.CheckAhead(FileLoans.lend(use.file(), worker), use.demand()))
                                .forEach(check -> own.add(use.named(check)));
                    }
                    own.add(HeapNeed.of(spec, shares).check(worker.execute(new RunCommand.HeapSize())));
                    return own;
                }))
                .stream()
                .map(check -> check.saying(secrets.scrub(check.detail())))
                .toList();
        List<String> newTopics = spec.resolved().newTopics();
        if (!newTopics.isEmpty()
                && !spec.embedded()
                && checks.stream().noneMatch(check -> check.verdict() == Check.Verdict.FAIL)
                && Drivers.instantiate(driver) instanceof NamedTopics) {
            withDriver(driver, fleet, () -> MessagingSetUp.checkNamedTopics(newTopics, false, fleet, PREFLIGHT_LIMIT));
        }
        return checks;
    }

    private static String describe(RunSpec spec, Exception failure) {
        return new Secrets(spec.driver()).scrub(BenchmarkException.describe(failure));
    }

    /** A service that is interrupted while it starts fails with the flag set. */
    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
