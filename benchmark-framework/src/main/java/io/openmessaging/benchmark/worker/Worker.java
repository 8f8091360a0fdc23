package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Optional;

/**
 * One host that takes part in a run. Any method may throw a {@link BenchmarkException} with the cause, and any may be
 * called while another is under way. The defaults suit a worker in the coordinator's own JVM.
 */
public interface Worker {
    /** Unique in its fleet, and fit to show to the user. */
    String name();

    default Host host() {
        return new Host(name(), Host.LOAD, 0);
    }

    default Optional<String> zone() {
        return Optional.empty();
    }

    /** Takes the worker for one run, before anything else is asked of it. Fails while another run has it. */
    default void claim() throws InterruptedException {}

    /** Gives the worker back, in bounded time. Does nothing to a worker that this coordinator has not claimed. */
    default void release() throws InterruptedException {}

    /** The worker died or fell silent since it was claimed, and every call now fails at once. */
    default boolean lost() {
        return false;
    }

    <R> R execute(Command<R> command) throws InterruptedException;

    /** One round trip, as short as can be. Empty when the worker uses the coordinator's clock. */
    default Optional<ClockReading> readClock() throws InterruptedException {
        return Optional.empty();
    }

    /** Waits until the interval is over. It can be asked for again until a later one is. */
    Snapshot snapshot(long index) throws InterruptedException;
}
