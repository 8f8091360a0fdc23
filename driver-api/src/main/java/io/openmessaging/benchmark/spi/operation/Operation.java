package io.openmessaging.benchmark.spi.operation;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One worker's part of a run of operations. The engine decides when each is due, and calls it on one of several
 * lanes: threads that each make one call at a time. Any method may be interrupted, and should then end soon.
 */
public interface Operation extends AutoCloseable {
    /** Errors of an activity whose name starts so were overcome, and only warn. All others fail the run's check. */
    String RETRIED = "retried";

    /**
     * A worker's place in a run.
     *
     * @param run unique to the run, the same on every worker, and made of letters, digits and hyphens
     * @param worker from 0
     * @param keep the user wants to look at what the run creates
     */
    record Share(Settings workload, String run, int worker, int workers, int lanes, boolean keep) {}

    /** Takes one operation's measurements, which count only if it succeeds. */
    interface Turn {
        /** From 0. */
        int lane();

        /** A latency. At a rate, the engine adds the time by which the turn began late. */
        void timed(String name, long nanos);

        /** As {@link #timed}, and gives {@code name.MiBps}: bytes over the time inside such calls. */
        void transferred(String name, long nanos, long bytes);

        /** Gives {@code sustained.MiBps}: bytes over the time on the clock, for all lanes and workers together. */
        void delivered(long bytes);
    }

    /** Creates what the operations need. Untimed. */
    default void prepare() throws Exception {}

    /** Called after {@link #prepare}, on all lanes at once. Untimed. */
    default void warmUp(int lane) throws Exception {}

    /**
     * Called with true before a warm-up that calls {@link #perform}, and with false after it, while no lane is at work.
     * For an operation that uses something up, such as data that was never read.
     */
    default void warmingUp(boolean on) throws Exception {}

    /** Throws when the operation fails or its result is wrong. Equal failures need equal messages. */
    void perform(Turn turn) throws Exception;

    /** How often {@link #performInBackground} is called while the load runs; empty for never. */
    default Optional<Duration> backgroundPeriod() {
        return Optional.empty();
    }

    /** Work beside the operations, on a thread of its own. It counts toward neither their rate nor their number. */
    default void performInBackground(Turn turn) throws Exception {}

    /** Worth keeping with the result. */
    default Map<String, String> facts() {
        return Map.of();
    }

    /** Asked for at the end of a completed run. Checks of one name merge to the worst over workers. */
    default List<Check> checks() {
        return List.of();
    }

    /** Called when the lanes have ended, or have been given up on. */
    @Override
    void close();
}
