package io.openmessaging.benchmark.spi.capture;

import io.openmessaging.benchmark.spi.Settings;
import java.util.function.Predicate;

/** A driver that can watch a running system, so that a workload can imitate its traffic. */
public interface WatchesTraffic {
    /**
     * Runs on an instance that is never initialized. The watch must only read: it joins no group, commits nothing and
     * creates nothing. Throws a {@link BenchmarkException} with the cause and the fix when the system is out of reach.
     *
     * @param topics tells by its name whether a topic is wanted
     */
    TrafficWatch watch(Settings file, Predicate<String> topics) throws InterruptedException;
}
