package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what a worker's clients do and meet, between two samples. Thread safe. */
public final class ClientEvents {
    private static final Logger LOG = LoggerFactory.getLogger(ClientEvents.class);
    /** Messages that hold offsets or ids differ each time, and must not fill the memory. */
    private static final int MAX_CAUSES = 20;

    private record Failure(String activity, String cause) {}

    private final Map<Failure, Long> failures = new HashMap<>();
    private final Map<Metric, Long> counts = new LinkedHashMap<>();

    /** A metric is reported from its first mention on, even as zero. */
    public synchronized void count(Metric metric, long increase) {
        counts.merge(metric, increase, Long::sum);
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
        counts.forEach(sink::count);
        failures.forEach((failure, count) -> sink.error(failure.activity(), failure.cause(), count));
        counts.replaceAll((metric, count) -> 0L);
        failures.clear();
    }
}
