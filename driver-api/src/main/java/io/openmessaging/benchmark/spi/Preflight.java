package io.openmessaging.benchmark.spi;

import java.util.List;

/** A driver that can tell beforehand whether this host and the system can take a run. */
public interface Preflight {
    /**
     * Runs on an instance that is never initialized, changes nothing, and ends within about ten seconds whatever
     * timeouts the file sets. A failed check stops the run, so its detail gives the cause and the fix.
     */
    List<Check> preflight(Settings file, Demand demand);

    /**
     * The most heap that one worker's clients hold when the system stalls. Runs on the coordinator, and connects to
     * nothing. The heap is sized by it, and a run that it does not fit is refused.
     */
    default long heapBytes(Settings file, Demand demand) {
        return 0;
    }
}
