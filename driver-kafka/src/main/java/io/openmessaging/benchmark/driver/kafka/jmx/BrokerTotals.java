package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.spi.Metric;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The counters that are summed over the brokers, as they stand since the load began, whatever the phase. Thread safe. */
public final class BrokerTotals {
    private static final String WATCHED = Metric.BROKERS_WATCHED.name();
    private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Map<String, Long> totals = new HashMap<>();
    private final Map<String, Long> roseAt = new HashMap<>();
    private final Set<String> releases = new HashSet<>();

    private volatile boolean grown;

    /** The cluster has a broker that it did not have at the start. A sum would leave that one out, so there are no more. */
    public void clusterGrew() {
        grown = true;
    }

    boolean hasGrown() {
        return grown;
    }

    /** How much a counter rose, and whether every broker answered all that time. */
    public record Increase(long amount, boolean complete) {}

    public synchronized void add(String name, long increase) {
        totals.merge(name, increase, Long::sum);
        if (increase > 0) {
            roseAt.put(name, System.nanoTime());
        }
    }

    synchronized void addRelease(String version) {
        releases.add(version);
    }

    /** The versions that the brokers have named. Empty until all have been read. */
    public synchronized Set<String> releases() {
        return Set.copyOf(releases);
    }

    /** Whether JMX has ever shown this counter. */
    public synchronized boolean knows(String name) {
        return totals.containsKey(name);
    }

    public synchronized long total(String name) {
        return totals.getOrDefault(name, 0L);
    }

    public synchronized boolean roseLately(String name) {
        Long at = roseAt.get(name);
        return at != null && System.nanoTime() - at < RECENT_NANOS;
    }

    /** Whether one counter has risen since the other last did, in a later sample or the same. */
    public synchronized boolean roseSince(String name, String other) {
        Long at = roseAt.get(name);
        return at != null && at - roseAt.getOrDefault(other, at) > -TimeUnit.MILLISECONDS.toNanos(50);
    }

    /** Gives the counter's increase since this call; empty without JMX. */
    public synchronized Supplier<Optional<Increase>> fromNow(String name) {
        long before = total(name);
        long watchedBefore = total(WATCHED);
        long began = System.nanoTime();
        return () -> {
            synchronized (this) {
                long watched = total(WATCHED) - watchedBefore;
                long passed = roseAt.getOrDefault(WATCHED, began) - began;
                boolean complete =
                        watched > 0 && watched >= passed - TimeUnit.MILLISECONDS.toNanos(500) && roseLately(WATCHED);
                return knows(name) ? Optional.of(new Increase(total(name) - before, complete)) : Optional.empty();
            }
        };
    }
}
