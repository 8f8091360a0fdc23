package io.openmessaging.benchmark.run.recording;

/** What is done to the system while it is recorded. Called between intervals, and never waits as long as one. */
public interface Timetable {
    boolean isEmpty();

    /** Called before each interval of a phase, with the run time at which that interval starts. */
    void advanceTo(long runNanos) throws InterruptedException;

    /**
     * Called before each interval after the load. Ends what is still in force, so that the system can settle.
     *
     * @return whether anything is still being carried out or undone
     */
    boolean windDown() throws InterruptedException;
}
