package io.openmessaging.benchmark.spi.fault;

import io.openmessaging.benchmark.spi.Fault;
import java.util.List;

/** What an action may know of its run. Any thread may ask. */
public interface FaultContext {
    /** All that the run writes or reads. */
    List<String> topics();

    /** Those that the run created, and so the only ones that an action may alter. */
    List<String> createdTopics();

    /** Asks the driver's {@link SystemWatch} now. {@link SystemState#SILENT} if there is none. */
    SystemState state() throws InterruptedException;

    /**
     * The driver's action for another fault, as a part of this one. The caller begins and ends it, and asks for its
     * report.
     */
    FaultAction partOf(Fault fault);
}
