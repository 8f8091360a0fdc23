package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts and ends a run's cues between intervals, without ever making the recording wait. */
public final class TimedActions implements AutoCloseable {
    private final Phases phases;
    private final List<TimedAction> faults;
    private final Deque<TimedAction> waiting;
    private final List<Active> active = new ArrayList<>();
    private final List<ExecutorService> threads = new ArrayList<>();
    private final List<Future<AutoCloseable>> beginnings = new ArrayList<>();
    private volatile @Nullable String failure;

    public TimedActions(List<TimedAction> faults, List<TimedAction> commands, Phases phases) {
        this.faults = faults;
        this.phases = phases;
        this.waiting = new ArrayDeque<>(Stream.concat(faults.stream(), commands.stream())
                .sorted(Comparator.comparing(TimedAction::at))
                .toList());
    }

    /** Called before each interval of a phase, with the run time at which that interval starts. */
    void advanceTo(long runNanos) {
        Optional<Long> measuredFrom = phases.measuredFromNanos();
        if (measuredFrom.isEmpty()) {
            return;
        }
        for (Active cue : List.copyOf(active)) {
            if (runNanos >= cue.untilNanos()) {
                end(cue);
            }
        }
        while (!waiting.isEmpty() && waiting.element().at().toNanos() <= runNanos - measuredFrom.get()) {
            begin(waiting.remove(), runNanos);
        }
    }

    /** Ends the cues that are still on, so that the system can settle. */
    void endAll() {
        List.copyOf(active).forEach(this::end);
    }

    /** Waits for the cues that are still being carried out, and throws if any failed. */
    public void awaitBeginnings() throws InterruptedException {
        for (Future<AutoCloseable> beginning : beginnings) {
            try {
                beginning.get();
            } catch (ExecutionException e) {
                throw new BenchmarkException(String.valueOf(failure), e);
            }
        }
    }

    /** A cue that did not happen as planned would leave figures that describe something else. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether anything was done to the system. */
    public boolean hadCues() {
        return !beginnings.isEmpty();
    }

    public List<String> neverReached() {
        return waiting.stream().map(TimedAction::name).toList();
    }

    private void begin(TimedAction cue, long runNanos) {
        ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("cue"));
        threads.add(thread);
        Future<AutoCloseable> undo = thread.submit(noting(cue.name(), cue.action()::begin));
        beginnings.add(undo);
        long until =
                cue.length().isZero() ? Long.MAX_VALUE : runNanos + cue.length().toNanos();
        PhaseKind kind = new PhaseKind(
                cue.name(), Phase.Role.OVERLAY, faults.contains(cue) ? List.of(Phase.Trait.FAULT) : List.of());
        active.add(new Active(phases.begin(kind, null), until, thread, undo));
    }

    private void end(Active cue) {
        active.remove(cue);
        phases.end(cue.phase());
        var unused = cue.thread().submit(noting("ending " + cue.phase().kind().name(), () -> {
            cue.undo().get().close();
            return true;
        }));
    }

    private <T> Callable<T> noting(String what, Callable<T> step) {
        return () -> {
            try {
                return step.call();
            } catch (Exception e) {
                if (failure == null) {
                    failure = what + " failed: " + BenchmarkException.describe(e);
                }
                throw e;
            }
        };
    }

    @Override
    public void close() {
        threads.forEach(ExecutorService::shutdownNow);
    }

    private record Active(Phases.Open phase, long untilNanos, ExecutorService thread, Future<AutoCloseable> undo) {}
}
