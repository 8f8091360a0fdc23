package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Adds up the brokers' counters as the Kafka driver's probes report them, whatever the phase. Thread safe. */
final class BrokerTotals {
    /** The Kafka driver reports it with each complete sum over the brokers. */
    private static final String WATCHED_NANOS = "broker.watchedNanos";

    private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Map<String, Long> totals = new HashMap<>();
    private final Map<String, Long> roseAt = new HashMap<>();
    private long fetchedBeforeRead;
    private long watchedBeforeRead;
    private long readBeganAt;
    private long watchedAt;

    /** What the brokers read remotely since the consumers were let go, and whether JMX answered all that time. */
    record RemoteBytes(long bytes, boolean complete) {}

    /** The same probe, with its counters noted here too. */
    Probe listeningTo(Probe probe) {
        return new Probe() {
            private boolean loadRuns;

            @Override
            public String name() {
                return probe.name();
            }

            @Override
            public void sample(MetricSink sink) throws Exception {
                probe.sample(loadRuns ? new Tap(sink) : sink);
                loadRuns = true;
            }

            @Override
            public Map<String, String> facts() {
                return probe.facts();
            }

            @Override
            public List<Check> checks(Map<String, Double> summary) {
                return probe.checks(summary);
            }

            @Override
            public void close() {
                probe.close();
            }
        };
    }

    synchronized void add(String name, long increase) {
        totals.merge(name, increase, Long::sum);
        if (increase > 0) {
            roseAt.put(name, System.nanoTime());
        }
        if (name.equals(WATCHED_NANOS)) {
            watchedAt = System.nanoTime();
        }
    }

    /** Whether JMX has ever shown this counter. */
    synchronized boolean knows(String name) {
        return totals.containsKey(name);
    }

    synchronized long total(String name) {
        return totals.getOrDefault(name, 0L);
    }

    synchronized boolean roseLately(String name) {
        Long at = roseAt.get(name);
        return at != null && System.nanoTime() - at < RECENT_NANOS;
    }

    /** Whether one counter has risen since the other last did, in a later sample or the same. */
    synchronized boolean roseSince(String name, String other) {
        Long at = roseAt.get(name);
        return at != null && at - roseAt.getOrDefault(other, at) > -TimeUnit.MILLISECONDS.toNanos(50);
    }

    synchronized void readBegins() {
        fetchedBeforeRead = total(RemoteMetrics.FETCHED_BYTES);
        watchedBeforeRead = total(WATCHED_NANOS);
        readBeganAt = System.nanoTime();
    }

    /** Empty without JMX. */
    synchronized Optional<RemoteBytes> remoteBytesRead() {
        if (!knows(RemoteMetrics.FETCHED_BYTES)) {
            return Optional.empty();
        }
        long watched = total(WATCHED_NANOS) - watchedBeforeRead;
        boolean complete = watched > 0 && watched >= watchedAt - readBeganAt - TimeUnit.MILLISECONDS.toNanos(500);
        return Optional.of(new RemoteBytes(
                total(RemoteMetrics.FETCHED_BYTES) - fetchedBeforeRead, complete && roseLately(WATCHED_NANOS)));
    }

    private final class Tap implements MetricSink {
        private final MetricSink sink;

        Tap(MetricSink sink) {
            this.sink = sink;
        }

        @Override
        public void count(String name, String unit, long increase) {
            add(name, increase);
            sink.count(name, unit, increase);
        }

        @Override
        public void gauge(String name, String unit, double value) {
            sink.gauge(name, unit, value);
        }

        @Override
        public void time(String name, long nanos) {
            sink.time(name, nanos);
        }

        @Override
        public void error(String activity, String cause, long count) {
            sink.error(activity, cause, count);
        }
    }
}
