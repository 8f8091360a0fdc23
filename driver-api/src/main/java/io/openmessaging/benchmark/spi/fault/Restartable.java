package io.openmessaging.benchmark.spi.fault;

/** A consumer that has a way of its own to stop when another is about to take its place. Any other is closed. */
public interface Restartable {
    /** Closes it as a deploy would: a member with a lasting identity stays in its group, for the next to take over. */
    void closeForRestart();
}
