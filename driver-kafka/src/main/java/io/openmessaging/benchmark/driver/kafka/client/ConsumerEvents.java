package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the commits and the failures of a worker's consumers. Thread safe. */
public final class ConsumerEvents {
    private static final Metric COMMITS = Metric.of("consume.commits", "commits", Better.NEITHER, "offset commits");
    private static final Logger LOG = LoggerFactory.getLogger(ConsumerEvents.class);
    /** Messages that hold offsets or ids differ each time, and must not fill the memory. */
    private static final int MAX_CAUSES = 20;

    private record Failure(String activity, String cause) {}

    private final Map<Failure, Long> failures = new HashMap<>();
    private boolean counting;
    private long commits;

    /** Without this, no count is reported: Kafka's automatic commits go unseen, and zero would be wrong. */
    synchronized void countCommits() {
        counting = true;
    }

    synchronized void committed() {
        commits++;
    }

    public synchronized void failed(String activity, Throwable cause) {
        Failure failure = new Failure(activity, BenchmarkException.describe(cause));
        if (failures.size() >= MAX_CAUSES && !failures.containsKey(failure)) {
            failure = new Failure(activity, cause.getClass().getSimpleName());
        }
        if (failures.merge(failure, 1L, Long::sum) == 1) {
            LOG.warn("A consumer's {} failed: {}", activity, failure.cause());
        }
    }

    /** Reports what happened since the last call. */
    public synchronized void drainTo(MetricSink sink) {
        if (counting) {
            sink.count(COMMITS, commits);
        }
        failures.forEach((failure, count) -> sink.error(failure.activity(), failure.cause(), count));
        commits = 0;
        failures.clear();
    }
}
