package io.openmessaging.benchmark.run.operation;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Totals;

/** Accounts for every operation of a run. */
final class OperationCounts {
    private long begun;
    private long completed;
    private long failed;
    private long notBegun;

    void add(Interval interval) {
        Metrics metrics = interval.metrics();
        begun += metrics.counter(Names.BEGUN);
        completed += metrics.counter(Names.COMPLETED);
        failed += metrics.counter(Names.OPERATIONS_FAILED);
        notBegun += metrics.counter(Names.NOT_BEGUN);
    }

    long ended() {
        return completed + failed;
    }

    boolean allEndedBy(Interval latest) {
        return latest.finished() && begun == ended();
    }

    Totals totals() {
        return Totals.ofOperations(completed, failed, begun - ended(), notBegun);
    }
}
