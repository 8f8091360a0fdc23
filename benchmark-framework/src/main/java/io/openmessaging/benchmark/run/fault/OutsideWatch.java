package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.worker.FaultCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The driver's watch of the system, as the coordinator follows it. Only {@link #state} is for other threads. */
final class OutsideWatch {
    /** The least time for which a system must look well, with no event, to have settled. */
    private static final long QUIET_NANOS = 2_000_000_000;

    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(60));

    private final Fleet fleet;
    private final List<SystemEvent> events = new ArrayList<>();
    private volatile boolean watching;
    private @Nullable Future<SystemState> look;
    private long lookNanos;
    private long wellAtNanos;
    private long troubledAtNanos;

    OutsideWatch(Fleet fleet) {
        this.fleet = fleet;
    }

    void start(List<String> topics, List<String> subscriptions) throws InterruptedException {
        watching = fleet.onLead("watching the system", LIMIT, new FaultCommand.WatchSystem(topics, subscriptions));
    }

    /** False for a driver that cannot. */
    boolean isWatching() {
        return watching;
    }

    SystemState state() throws InterruptedException {
        return watching
                ? fleet.onLead("looking at the system", LIMIT, new FaultCommand.FindState())
                : SystemState.SILENT;
    }

    /** Fetches the new events. What came before the load is put at its start. */
    void collect(boolean loadHasStarted) throws InterruptedException {
        if (watching) {
            for (SystemEvent event :
                    fleet.onLead("reading the system's events", Fleet.BRIEF, new FaultCommand.TakeEvents())) {
                events.add(event.at(loadHasStarted ? Math.max(0, event.seconds()) : 0));
                troubledAtNanos = Math.max(troubledAtNanos, loadHasStarted ? (long) (event.seconds() * 1e9) : 0);
            }
        }
    }

    int count() {
        return events.size();
    }

    /** Those after so many. */
    List<SystemEvent> since(int count) {
        return List.copyOf(events.subList(count, events.size()));
    }

    /** Asks how the system stands. An answer that takes too long is picked up by a later call. */
    void look(long runNanos, Patience patience) throws InterruptedException {
        if (!watching) {
            return;
        }
        if (look == null) {
            look = fleet.inBackground(this::state);
            lookNanos = runNanos;
        }
        if (patience.await(look)) {
            try {
                if (look.get().settled()) {
                    wellAtNanos = lookNanos;
                } else {
                    troubledAtNanos = Math.max(troubledAtNanos, runNanos);
                }
            } catch (ExecutionException e) {
                throw new BenchmarkException(BenchmarkException.describe(e), e);
            } finally {
                look = null;
            }
        }
    }

    /** By the looks since a run time. A system that nobody watches is taken to have settled. */
    boolean hasSettledSince(long runNanos) {
        return !watching || wellAtNanos - Math.max(runNanos, troubledAtNanos) >= QUIET_NANOS;
    }
}
