package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.run.recording.Phases;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A fault from its start on: when its phase ends, when it is undone, and when its proof is taken. */
final class StartedFault {
    private static final long NOT_YET = Long.MAX_VALUE;

    final String name;
    final Fault fault;
    final FaultSteps steps;

    /** Its system stops with the run, so a run that breaks has nothing to undo. */
    final boolean embedded;

    private final FaultType.Span span;
    private final @Nullable String undo;
    private final OutsideWatch watch;
    private final int earlierEvents;
    private final Phases phases;
    private Phases.@Nullable Open phase;
    private long dueNanos = NOT_YET;
    private long begunAtNanos = NOT_YET;
    private long undoneAtNanos = NOT_YET;
    private boolean overtaken;
    private int eventsAtItsEnd;
    private boolean loadHasStopped;
    private boolean outlastedLoad;
    private @Nullable Proof revised;

    StartedFault(String name, Fault fault, FaultAction action, OutsideWatch watch, Phases phases)
            throws InterruptedException {
        this.name = name;
        this.fault = fault;
        this.steps = new FaultSteps(name, action);
        this.embedded = FaultTypes.serviceOf(fault.type()).isPresent();
        this.span = FaultTypes.named(fault.type()).span();
        this.undo = action.undoCommand().orElse(null);
        this.watch = watch;
        this.earlierEvents = watch.count();
        this.phases = phases;
    }

    void openPhase(long runNanos) {
        phase = phases.begin(PhaseKind.of(name, Phase.Role.OVERLAY, Phase.Trait.FAULT), null);
        if (span != FaultType.Span.ENDS_ITSELF && !fault.length().isZero()) {
            dueNanos = runNanos + fault.length().toNanos();
        }
    }

    /** A later fault has begun, so there is no telling any more when the system has settled from this one. */
    void overtake() {
        overtaken = true;
    }

    /** Takes note of the steps that are over, and says whether the next depends on how the system stands. */
    boolean awaitsSystem(long runNanos) {
        if (steps.hasBegun()) {
            begunAtNanos = Math.min(begunAtNanos, runNanos);
        }
        if (steps.isUndone()) {
            undoneAtNanos = Math.min(undoneAtNanos, runNanos);
        }
        return phase != null ? endsWhenSettled() && steps.hasBegun() : awaitsProof();
    }

    void advance(long runNanos, Patience patience) throws InterruptedException {
        if (phase != null && (steps.isEnding() || isOver(runNanos, patience))) {
            // The harm lasts until it is undone. A command with no time of its own is undone at the end of the run.
            if (endsWhenSettled() || patience.await(steps.end())) {
                closePhase();
            }
        } else if (awaitsProof() && undoneAtNanos != NOT_YET && watch.hasSettledSince(undoneAtNanos)) {
            var unused = askForReport();
        }
    }

    private boolean isOver(long runNanos, Patience patience) throws InterruptedException {
        if (endsWhenSettled()) {
            return begunAtNanos != NOT_YET && (overtaken || watch.hasSettledSince(begunAtNanos));
        }
        return span == FaultType.Span.ENDS_ITSELF
                ? steps.hasBegun()
                : runNanos >= dueNanos && patience.await(steps.begin());
    }

    private boolean endsWhenSettled() {
        return span == FaultType.Span.UNTIL_SETTLED && fault.length().isZero();
    }

    /** Its action proves it by the events until the system has settled. */
    boolean awaitsProof() {
        return !isProvedByAnyChange() && steps.isUndone() && !steps.isAskedForReport();
    }

    boolean isProvedByAnyChange() {
        return span == FaultType.Span.UNTIL_SETTLED;
    }

    void loadStops() {
        if (!loadHasStopped && !fault.precedesLoad()) {
            outlastedLoad = isUnderWay();
        }
        loadHasStopped = true;
        if (phase != null) {
            closePhase();
        }
    }

    /** One that is meant to stay for the rest of the load is complete once it has struck. */
    private boolean isUnderWay() {
        if (phase == null) {
            // A command may only set the work going, as a rollout's does.
            List<SystemEvent> later = watch.since(eventsAtItsEnd);
            return isProvedByAnyChange()
                    && !overtaken
                    && count(later, SystemEvent.Kind.SERVER_LEFT) > count(later, SystemEvent.Kind.SERVER_JOINED);
        }
        if (!steps.hasBegun() || dueNanos != NOT_YET) {
            return true;
        }
        boolean staysUntilUndone =
                undo != null && count(watch.since(earlierEvents), SystemEvent.Kind.SERVER_JOINED) == 0;
        return endsWhenSettled() && watch.isWatching() && !staysUntilUndone;
    }

    private static long count(List<SystemEvent> events, SystemEvent.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).count();
    }

    /** Returns the step after which nothing more is being done to the system. */
    Future<?> windDown() {
        return embedded && fault.precedesLoad() ? steps.begin() : steps.end();
    }

    private void closePhase() {
        phases.end(Objects.requireNonNull(phase));
        eventsAtItsEnd = watch.count();
        phase = null;
    }

    Future<?> askForReport() {
        return steps.askForReport(watch.since(earlierEvents));
    }

    void revise(Proof proof) {
        revised = proof;
    }

    boolean owesUndo() {
        return undo != null && !steps.isUndone();
    }

    Proof proof() {
        if (revised != null) {
            return revised;
        }
        return steps.report()
                .map(FaultReport::proof)
                .orElseGet(() -> Proof.unknown(steps.failure().orElse("the run ended before it was over")));
    }

    FaultRecord toRecord(UnaryOperator<String> scrub) {
        Map<String, String> facts =
                new LinkedHashMap<>(steps.report().map(FaultReport::facts).orElse(Map.of()));
        facts.replaceAll((key, value) -> scrub.apply(value));
        Proof proof = proof();
        return new FaultRecord(
                name,
                fault.type(),
                new Proof(proof.verdict(), scrub.apply(proof.evidence())),
                facts,
                undo != null && owesUndo() ? scrub.apply(undo) : null,
                outlastedLoad);
    }
}
