package io.openmessaging.benchmark.spi.fault;

/** Watches a system until it is closed. A system that does not answer is an event, and no failure. */
public interface SystemWatch extends AutoCloseable {
    /** By a look that starts after this call, whose events are told before it returns. Takes a few seconds at most. */
    SystemState state() throws InterruptedException;

    @Override
    void close();
}
