package io.openmessaging.benchmark.spi.operation;

import io.openmessaging.benchmark.spi.MetricSink;
import java.util.Set;

/** A driver of timed calls that are not messages, such as range reads from an object store. */
public interface OperationDriver {
    /** The names of the {@link OperationType}s that it performs. Asked of an instance that is never initialized. */
    Set<String> operations();

    /**
     * Called once on each worker. Slow work belongs in {@link Operation#prepare}.
     *
     * @param sink safe for any thread; of what it gets before the load starts, only errors are kept
     */
    Operation open(Operation.Share share, MetricSink sink);

    /**
     * Deletes what all workers created under this run's name, and nothing else. Called on one worker, after the
     * operations are closed. Must end in bounded time when the system is down.
     */
    void deleteRun(String run);
}
