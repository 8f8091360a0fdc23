package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notices when messages wait or fail and none is acknowledged any more, so that a dead system ends the run. */
final class SendWatch {
    private final Duration limit;
    private final Duration interval;
    private final Ledger ledger;
    private Duration stalled = Duration.ZERO;
    private @Nullable String lastError;

    SendWatch(Duration limit, Duration interval, Ledger ledger) {
        this.limit = limit;
        this.interval = interval;
        this.ledger = ledger;
    }

    void observe(Interval latest) {
        Metrics metrics = latest.metrics();
        if (metrics.counter(Names.ACKNOWLEDGED) + metrics.counter(Names.ABORTED) > 0) {
            stalled = Duration.ZERO;
            lastError = null;
        } else if (ledger.unfinished() > 0 || metrics.counter(Names.FAILED) > 0) {
            stalled = stalled.plus(interval);
            lastError = metrics.errors().getOrDefault(Names.SEND, Map.of()).keySet().stream()
                    .findFirst()
                    .orElse(lastError);
        }
    }

    Optional<String> failure() {
        if (stalled.compareTo(limit) < 0) {
            return Optional.empty();
        }
        return Optional.of("no message was acknowledged for " + Quantities.format(limit)
                + (lastError == null
                        ? "; is the system down? If it is meant to stall this long, raise stallTimeout"
                        : "; sends fail with " + lastError));
    }
}
