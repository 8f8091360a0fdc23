package io.openmessaging.benchmark.spi;

import java.time.Duration;
import java.util.List;

/**
 * A driver that knows when the system is ready for load. Both methods throw a {@link BenchmarkException} that names
 * what is still missing when the limit passes.
 */
public interface AwaitsReadiness {
    /** Returns when every partition has a leader that answers. Called on the worker that created the topics. */
    void awaitTopics(List<String> topics, Duration limit) throws InterruptedException;

    /**
     * Returns when each subscription has all its consumers and partitions, and this worker's consumers will see
     * whatever is sent from now on. Called on each worker that consumes, once all workers have created theirs.
     */
    void awaitConsumers(List<Subscription> subscriptions, Duration limit) throws InterruptedException;
}
