package io.openmessaging.benchmark.run.recording;

import java.time.Duration;

/**
 * Something that is done to the system during a run, such as a fault. Its time becomes an overlay phase.
 *
 * @param at since the start of the measured time
 * @param length zero for the rest of the measured time
 */
public record TimedAction(String name, Duration at, Duration length, Action action) {
    /** Runs on a thread of its own, and fails the run by throwing. */
    @FunctionalInterface
    public interface Action {
        /** Returns what undoes it when the cue's time is over. */
        AutoCloseable begin() throws Exception;
    }
}
