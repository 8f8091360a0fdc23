package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.MetricSink;
import java.util.ArrayList;
import java.util.List;

/** Counts and times the transactions of a worker's producers. Thread safe. */
public final class TransactionCounts {
    private static final Metric COMMITTED =
            Metric.of("transactions.committed", "transactions", Better.NEITHER, "committed transactions");
    private static final Metric ABORTED =
            Metric.of("transactions.aborted", "transactions", Better.NEITHER, "aborted transactions");
    private static final Metric SIZE = Metric.of("transactions.size", "msg", Better.NEITHER, "transaction size");
    private static final Metric COMMIT = Metric.latency("transactions.commit", "commit latency");
    private final List<Long> commitNanos = new ArrayList<>();
    private long sends;
    private long aborted;

    synchronized void committed(int size, long nanos) {
        commitNanos.add(nanos);
        sends += size;
    }

    synchronized void aborted() {
        aborted++;
    }

    /** Reports what happened since the last call, and nothing in a run without transactions. */
    synchronized void drainTo(MetricSink sink) {
        if (commitNanos.isEmpty() && aborted == 0) {
            return;
        }
        sink.count(COMMITTED, commitNanos.size());
        sink.count(ABORTED, aborted);
        if (!commitNanos.isEmpty()) {
            sink.mean(SIZE, (double) sends / commitNanos.size(), commitNanos.size());
        }
        commitNanos.forEach(nanos -> sink.time(COMMIT, nanos));
        commitNanos.clear();
        sends = 0;
        aborted = 0;
    }
}
