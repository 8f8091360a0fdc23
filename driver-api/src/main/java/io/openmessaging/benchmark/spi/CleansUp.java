package io.openmessaging.benchmark.spi;

import java.util.List;

/** A driver that can remove what a run created. */
public interface CleansUp {
    /**
     * Deletes these topics and subscriptions and nothing else; some may not exist. Called on one worker, after all
     * producers and consumers are closed and before the driver is. Must end in bounded time when the system is down.
     */
    void delete(List<String> topics, List<String> subscriptions) throws InterruptedException;
}
