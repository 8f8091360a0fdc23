package io.openmessaging.benchmark.spi.storage;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A driver that takes a workload's retention keys, and tells what retention removed from what was lost. All but
 * {@link #deliveredOf} are called on the lead worker, and end within a few seconds.
 */
public interface Retains {
    /** Bounds what each partition keeps, before the load starts. Zero leaves that bound as it is. */
    void retain(List<String> topics, Duration time, long bytes) throws InterruptedException;

    /**
     * The first call has retention remove what has been written so far. Called once an interval until it is done,
     * and must not block.
     */
    Progress expire(List<String> topics);

    /** How many messages have been removed from the start of each partition, by names of the driver's own. */
    Map<String, Long> removed(List<String> topics) throws InterruptedException;

    /** How many of those this worker's consumers had been given, once for each subscription. */
    long deliveredOf(Map<String, Long> removed);
}
