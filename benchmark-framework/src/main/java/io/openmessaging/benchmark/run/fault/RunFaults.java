package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.FaultLog;
import io.openmessaging.benchmark.run.recording.Journal;
import io.openmessaging.benchmark.run.recording.PlacedClients;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Scenario;
import io.openmessaging.benchmark.run.recording.Timetable;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A run's faults: starts each at its time, sees that each is undone, and keeps their record. */
public final class RunFaults implements Timetable {
    private static final Duration SETTLE_LIMIT = Timeouts.scaled(Duration.ofSeconds(20));
    private static final Duration REPORT_LIMIT = Timeouts.scaled(Duration.ofSeconds(30));
    private static final Duration HURRIED_REPORT_LIMIT = Duration.ofSeconds(3);
    private static final long POLL_MILLIS = 250;

    /** A restart of many servers with many partitions has millions, and a result must stay small. */
    private static final int MAX_PARTITION_EVENTS = 20_000;

    private final Deque<PlannedFault> waiting;
    private final List<StartedFault> started = new ArrayList<>();
    private final List<StartedFault> followUndoings = new ArrayList<>();
    private final boolean empty;
    private final FaultActions actions;
    private final OutsideWatch watch;
    private final Scenario scenario;
    private final Journal journal;
    private final RunListener listener;
    private final Secrets secrets;
    private long undosSaved;
    private boolean loadHasStarted;
    private boolean finished;

    /** @param services the running embedded service that has a type of fault */
    public RunFaults(
            RunSpec spec,
            List<GivenFault> given,
            Function<Fault, Service> services,
            Fleet fleet,
            Scenario scenario,
            Journal journal,
            RunListener listener) {
        this.waiting = new ArrayDeque<>(PlannedFault.inOrder(spec.messaging().faults(), given));
        this.empty = waiting.isEmpty();
        this.watch = new OutsideWatch(fleet);
        this.actions = new FaultActions(spec, services, fleet, watch);
        this.scenario = scenario;
        this.journal = journal;
        this.listener = listener;
        this.secrets = new Secrets(spec.driver());
        journal.follow(this::log);
    }

    @Override
    public boolean isEmpty() {
        return empty;
    }

    /** Once the clients exist: starts the watch, and puts in place the faults that precede the load. */
    public void setUp(List<String> topics) throws InterruptedException {
        if (empty) {
            return;
        }
        PlacedClients clients = scenario.clients();
        actions.actOn(topics, clients);
        watch.start(topics, clients.subscriptions());
        while (!waiting.isEmpty() && waiting.element().fault().precedesLoad()) {
            listener.step(waiting.element().name() + ", and waiting for the system to adjust");
            new Patience(Fleet.NO_LIMIT).await(start(waiting.remove()).steps.begin());
            throwIfFailed();
            watch.collect(false);
        }
    }

    @Override
    public void advanceTo(long runNanos) throws InterruptedException {
        Optional<Long> measuredFrom = journal.phases().measuredFromNanos();
        if (empty || measuredFrom.isEmpty()) {
            return;
        }
        loadHasStarted = true;
        Patience patience = halfAnInterval();
        if (started.stream().filter(fault -> fault.awaitsSystem(runNanos)).count() > 0) {
            watch.look(runNanos, patience);
        }
        watch.collect(true);
        BooleanSupplier due =
                () -> !waiting.isEmpty() && waiting.element().fault().at().toNanos() <= runNanos - measuredFrom.get();
        for (StartedFault fault : started) {
            if (due.getAsBoolean()) {
                fault.overtake();
            }
            fault.advance(runNanos, patience);
        }
        List<Future<?>> beginnings = new ArrayList<>();
        while (due.getAsBoolean()) {
            StartedFault fault = start(waiting.remove());
            fault.openPhase(runNanos);
            beginnings.add(fault.steps.begin());
        }
        for (Future<?> beginning : beginnings) {
            patience.await(beginning);
        }
        saveUndos();
    }

    /** What undoes it is on disk when this returns. */
    private StartedFault start(PlannedFault planned) throws InterruptedException {
        FaultAction action = planned.given() != null ? planned.given() : actions.of(planned.fault());
        StartedFault fault = new StartedFault(planned.name(), planned.fault(), action, watch, journal.phases());
        if (started.stream().anyMatch(earlier -> earlier.steps.isEnding())) {
            followUndoings.add(fault);
        }
        started.add(fault);
        if (fault.owesUndo()) {
            undosSaved = -1;
            saveUndos();
        }
        return fault;
    }

    private void saveUndos() {
        long owed = started.stream().filter(StartedFault::owesUndo).count();
        if (owed != undosSaved) {
            undosSaved = owed;
            journal.saveNow();
        }
    }

    @Override
    public boolean windDown() throws InterruptedException {
        boolean busy = !windDown(halfAnInterval());
        watch.collect(loadHasStarted);
        saveUndos();
        return busy;
    }

    /** The latest first, each after the last, since a later fault may rest on an earlier one. */
    private boolean windDown(Patience patience) throws InterruptedException {
        started.forEach(StartedFault::loadStops);
        for (int i = started.size() - 1; i >= 0; i--) {
            if (!patience.await(started.get(i).windDown())) {
                return false;
            }
        }
        return true;
    }

    private Patience halfAnInterval() {
        return new Patience(scenario.interval().dividedBy(2));
    }

    /** A fault that did not go as planned would leave figures that describe something else. */
    public Optional<String> failure() {
        return started.stream().flatMap(fault -> fault.steps.failure().stream()).findFirst();
    }

    private void throwIfFailed() {
        failure().ifPresent(cause -> {
            throw new BenchmarkException(cause);
        });
    }

    /** For a run that was played to its end. */
    public void finish() throws InterruptedException {
        windDown(new Patience(Fleet.NO_LIMIT));
        throwIfFailed();
        if (watch.isWatching() && started.stream().anyMatch(StartedFault::awaitsProof)) {
            listener.step("waiting for the system to settle");
            Timeouts.pollUntil(SETTLE_LIMIT, POLL_MILLIS, () -> watch.state().settled());
        }
        watch.collect(loadHasStarted);
        prove(REPORT_LIMIT);
        finished = true;
    }

    /** For a run that ended in any other way. Returns when all is undone that can be. May be called again. */
    public void abandon() throws InterruptedException {
        if (finished) {
            return;
        }
        started.forEach(fault -> fault.steps.interrupt());
        for (int i = started.size() - 1; i >= 0; i--) {
            StartedFault fault = started.get(i);
            if (!fault.embedded) {
                Future<?> ending = fault.steps.end();
                if (fault.owesUndo()) {
                    listener.step("undoing " + fault.name);
                }
                new Patience(Fleet.NO_LIMIT).await(ending);
            }
        }
        finished = true;
        started.stream()
                .filter(StartedFault::owesUndo)
                .forEach(
                        fault -> listener.warning(fault.toRecord(secrets::scrub).undoAdvice()));
        prove(HURRIED_REPORT_LIMIT);
        for (StartedFault fault : started) {
            if (fault.proof().verdict() == Proof.Verdict.NO_EFFECT) {
                fault.revise(Proof.unknown(
                        "the run ended early, and until then " + fault.proof().evidence()));
            }
        }
        waiting.clear();
    }

    private void prove(Duration limit) throws InterruptedException {
        Patience patience = new Patience(limit);
        for (Future<?> report : started.stream().map(StartedFault::askForReport).toList()) {
            patience.await(report);
        }
        for (StartedFault fault : started) {
            if (fault.isProvedByAnyChange() && fault.steps.hasBegun()) {
                fault.revise(new AnyChange(journal.soFar(), watch.isWatching())
                        .proofOf(fault.name, followUndoings.contains(fault)));
            }
        }
    }

    /** Whether all were undone. What a command leaves is not known. */
    public boolean leftNoTrace() {
        return started.stream().allMatch(fault -> fault.steps.isUndone() && !fault.isProvedByAnyChange());
    }

    /** Stops the faults' threads. */
    public void close() {
        started.forEach(fault -> fault.steps.close());
    }

    private FaultLog log() {
        List<FaultRecord> records = new ArrayList<>();
        Map<String, Map<String, Double>> figures = new HashMap<>();
        for (StartedFault fault : started) {
            records.add(fault.toRecord(secrets::scrub));
            fault.steps.report().ifPresent(report -> figures.put(fault.name, report.figures()));
        }
        if (finished) {
            waiting.forEach(missed -> records.add(new FaultRecord(
                    missed.name(),
                    missed.fault().type(),
                    Proof.noEffect("the load was over before its time"),
                    Map.of(),
                    null)));
        }
        List<SystemEvent> events = new ArrayList<>();
        int ofPartitions = 0;
        for (SystemEvent event : watch.since(0)) {
            if (event.partition() == null || ofPartitions++ < MAX_PARTITION_EVENTS) {
                events.add(event);
            }
        }
        return new FaultLog(records, figures, events);
    }
}
