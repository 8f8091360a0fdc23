package io.openmessaging.benchmark.spi.fault;

import java.util.List;
import java.util.Optional;

/**
 * Carries out one fault, once. Its methods are called in their order here, one at a time, and may block. One
 * that throws fails the run.
 */
public interface FaultAction {
    /**
     * A command line that does by hand what {@link #end} does, if anything would outlast a killed run. It is saved
     * before {@link #begin}, and {@code clean} prints it. The run waits for this, so it takes a moment at most.
     */
    default Optional<String> undoCommand() throws InterruptedException {
        return Optional.empty();
    }

    /**
     * Returns when the fault is in force or, if its type ends by itself, when it is over. Is interrupted if the run
     * ends first. A fault that precedes the load returns only when the system has adjusted.
     */
    void begin() throws InterruptedException;

    /**
     * Undoes what must not stay. Called exactly once after {@link #begin}, even if that threw or was interrupted. Not
     * called where the embedded services are about to stop. Need not wait for the system to settle.
     */
    default void end() throws InterruptedException {}

    /**
     * What happened. Also asked after a failure or an interrupt, so it must not wait long for the system.
     *
     * @param seen the events since {@link #begin}, until the system had settled after {@link #end}
     */
    FaultReport report(List<SystemEvent> seen) throws InterruptedException;
}
