package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Accounts for every operation of a run, and notices when none completes any more. */
final class OperationCounts {
    private long begun;
    private long completed;
    private long failed;
    private long notBegun;
    private Duration stalled = Duration.ZERO;
    private String hint = "";

    void add(Interval interval, Duration length) {
        Metrics metrics = interval.metrics();
        begun += metrics.counter(Names.BEGUN);
        completed += metrics.counter(Names.COMPLETED);
        failed += metrics.counter(Names.OPERATIONS_FAILED);
        notBegun += metrics.counter(Names.NOT_BEGUN);
        if (metrics.counter(Names.COMPLETED) > 0) {
            stalled = Duration.ZERO;
            hint = "";
        } else if (begun > ended() || metrics.counter(Names.OPERATIONS_FAILED) > 0) {
            stalled = stalled.plus(length);
            metrics.errors()
                    .getOrDefault(Names.OPERATION, Map.of())
                    .keySet()
                    .forEach(cause -> hint = "; they fail with " + cause);
        }
    }

    long ended() {
        return completed + failed;
    }

    boolean allEndedBy(Interval latest) {
        return latest.finished() && begun == ended();
    }

    Optional<String> stall(Duration limit) {
        return stalled.compareTo(limit) < 0
                ? Optional.empty()
                : Optional.of("no operation completed for " + Quantities.format(limit)
                        + (hint.isEmpty() ? "; if one may take this long, raise stallTimeout" : hint));
    }

    Totals totals() {
        return Totals.ofOperations(completed, failed, begun - ended(), notBegun);
    }
}
