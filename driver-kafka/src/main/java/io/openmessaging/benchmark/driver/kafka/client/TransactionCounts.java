package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.spi.MetricSink;
import java.util.ArrayList;
import java.util.List;

/** Counts and times the transactions of a worker's producers. Thread safe. */
public final class TransactionCounts {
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
        sink.count("transactions.committed", "transactions", commitNanos.size());
        sink.count("transactions.aborted", "transactions", aborted);
        if (!commitNanos.isEmpty()) {
            sink.gauge("transactions.size", "msg", (double) sends / commitNanos.size());
        }
        commitNanos.forEach(nanos -> sink.time("transactions.commit", nanos));
        commitNanos.clear();
        sends = 0;
        aborted = 0;
    }
}
