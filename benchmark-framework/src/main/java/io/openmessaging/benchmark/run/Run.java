package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.Leftovers;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.fault.RunFaults;
import io.openmessaging.benchmark.run.fleet.FileLoans;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.Journal;
import io.openmessaging.benchmark.run.recording.Recording;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Scenario;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.worker.CleanUpCommand;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.CoordinatorProbes;
import io.openmessaging.benchmark.worker.ProbeReply;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps of one admitted run: set up, play, save the result, and only then clean up. */
final class Run {
    private static final Logger LOG = LoggerFactory.getLogger(Run.class);
    private static final Duration OPEN_LIMIT = Timeouts.scaled(Duration.ofSeconds(60));
    private static final Duration WATCH_LIMIT = Timeouts.scaled(Duration.ofSeconds(60));

    private final RunSpec spec;
    private final Fleet fleet;
    private final EmbeddedServices services;
    private final Scenario scenario;
    private final Journal journal;
    private final RunFaults faults;
    private final RunListener listener;
    private final CoordinatorProbes lookout;
    private final Recording recording;
    private final BrokerMonitors witnesses;
    private Map<String, ProbeReply> atStart = Map.of();
    private Created created = Created.NOTHING;
    private boolean interruptedLate;

    Run(
            RunSpec spec,
            Clock clock,
            Fleet fleet,
            EmbeddedServices services,
            Scenario scenario,
            Journal journal,
            RunFaults faults,
            RunListener listener) {
        this.spec = spec;
        this.fleet = fleet;
        this.services = services;
        this.scenario = scenario;
        this.journal = journal;
        this.witnesses = new BrokerMonitors(spec.driver(), fleet.workers().monitors(), spec.embedded());
        this.faults = faults;
        this.listener = listener;
        this.lookout = new CoordinatorProbes(clock, services.probes());
        this.recording = new Recording(clock, fleet, lookout, scenario, journal, faults, listener, this::afterInterval);
    }

    RunResult perform(Settings driver) {
        boolean completed = false;
        try {
            RunResult result = measure(driver);
            completed = result.status() == Status.COMPLETED;
            listener.runEnded(result);
            return result;
        } finally {
            release(completed);
            if (interruptedLate) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private RunResult measure(Settings driver) {
        try {
            setUp(driver);
            scenario.play(recording);
            faults.finish();
            return conclude(Status.COMPLETED, null);
        } catch (InterruptedException e) {
            return conclude(Status.INTERRUPTED, null);
        } catch (RuntimeException | OutOfMemoryError e) {
            String cause = HeapReserve.explain(e);
            LOG.warn("The run broke", e);
            return conclude(Status.FAILED, services.failure().orElse(cause));
        }
    }

    private void setUp(Settings driver) throws InterruptedException {
        HeapReserve.renew();
        journal.addFacts(services.facts());
        journal.checkpoint();
        services.outsideFolder()
                .ifPresent(folder -> record(Created.ofObjects(folder.system(), List.of(folder.name()))));
        List<Worker> monitors = fleet.workers().monitors();
        journal.addHosts(fleet.onEveryHost(
                "starting the driver",
                OPEN_LIMIT,
                worker -> worker.execute(
                        monitors.contains(worker)
                                ? new RunCommand.OpenMonitor(FileLoans.lend(witnesses.fileFor(worker, driver), worker))
                                : new RunCommand.Open(FileLoans.lend(driver, worker)))));
        List<String> topics = scenario.setUp(recorder());
        journal.addFacts(lookout.warmUp().facts());
        atStart = fleet.onEveryHost(
                "starting the probes",
                WATCH_LIMIT,
                worker -> worker.execute(new RunCommand.Watch(topics, worker.equals(fleet.lead()), worker.host())));
        atStart.values().forEach(reply -> journal.addFacts(reply.facts()));
        services.awaitDeletions();
        faults.setUp(topics);
    }

    /** What is made inside embedded services ends with them, and needs no record. */
    private Consumer<Created> recorder() throws InterruptedException {
        if (spec.embedded()) {
            return planned -> {};
        }
        String system = fleet.onLead("identifying the system", Fleet.BRIEF, new CleanUpCommand.IdentifySystem());
        return planned -> record(planned.on(system));
    }

    private void record(Created planned) {
        journal.record(planned);
        created = planned;
    }

    private void afterInterval() {
        HeapReserve.check();
        journal.checkpoint().ifPresent(listener::checkpoint);
        services.failure().or(faults::failure).ifPresent(cause -> {
            throw new BenchmarkException(cause);
        });
    }

    private RunResult conclude(Status status, @Nullable String failure) {
        recording.endPhase();
        attempt(faults::abandon);
        journal.addFacts(services.facts());
        attempt(() -> journal.addFacts(lookout.finish().facts()));
        if (status == Status.COMPLETED) {
            attempt(recording.clocks()::finish);
            attempt(this::readProbes);
        }
        return journal.complete(
                status, failure, journal.phases().shares().describe(fleet.workers(), recording.clocks()));
    }

    private void readProbes() throws InterruptedException {
        Map<String, Double> summary = journal.phases().summary();
        Map<String, ProbeReply> replies = fleet.onSurvivors(
                "reading the probes",
                Fleet.BRIEF,
                worker -> worker.execute(new RunCommand.Finish(
                        Objects.requireNonNull(atStart.get(worker.name())).needsSummary() ? summary : Map.of())),
                this::warn);
        replies.values().forEach(reply -> journal.addFacts(reply.facts()));
        journal.addReports(witnesses.withLost(replies));
    }

    private void release(boolean completed) {
        listener.step("cleaning up");
        attempt(faults::abandon);
        faults.close();
        lookout.close();
        attempt(() -> close("closing the clients", new RunCommand.CloseLoad()));
        if (!spec.embedded()) {
            attempt(spec.keep() ? () -> {} : this::cleanUp);
        } else if (completed && faults.leftNoTrace() && services.couldOutlast(spec)) {
            // Otherwise the services stop, and take their data with them.
            attempt(() -> {
                scenario.cleanUp();
                services.keepForNextRun();
            });
        }
        attempt(() -> close("closing the driver", new RunCommand.Close()));
        if (services.outsideFolder().isPresent() && services.stop()) {
            attempt(journal::recordRemoval);
        }
    }

    private void cleanUp() throws InterruptedException {
        scenario.cleanUp();
        if (!created.remaining().isEmpty() && Leftovers.canBeRemovedBy(spec.driver())) {
            journal.recordRemoval();
        }
    }

    private void close(String doing, Command<List<String>> command) throws InterruptedException {
        fleet.onSurvivors(doing, Fleet.BRIEF, worker -> worker.execute(command), this::warn)
                .values()
                .forEach(problems -> problems.forEach(this::warn));
    }

    /** Each closing step is bounded and must not keep the next from running, so an interrupt only restarts it. */
    private void attempt(Step step) {
        try {
            step.run();
        } catch (InterruptedException e) {
            interruptedLate = true;
            attempt(step);
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.warn("A closing step failed", e);
            warn(BenchmarkException.describe(e));
        }
    }

    private void warn(String message) {
        listener.warning(new Secrets(spec.driver()).scrub(message));
    }

    interface Step {
        void run() throws InterruptedException;
    }
}
