package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Notices when sends or operations wait or fail and none succeeds any more, so that a dead system ends the run. */
public final class CompletionWatch {
    private final String activity;
    private final Duration limit;
    private final StallTimer stalled;
    private Optional<String> lastError = Optional.empty();

    /** The activity is the one under which failures are counted, such as {@link Names#SEND}. */
    public CompletionWatch(String activity, Duration limit, Duration interval) {
        this.activity = activity;
        this.limit = limit;
        this.stalled = new StallTimer(interval);
    }

    /** An interval in which nothing was asked of the system counts neither way. */
    public void observe(Metrics latest, boolean anySucceeded, boolean anyWaitsOrFailed) {
        if (anySucceeded || anyWaitsOrFailed) {
            stalled.advance(anySucceeded);
            Optional<String> cause = latest.errors().getOrDefault(activity, Map.of()).keySet().stream()
                    .findFirst();
            lastError = anySucceeded ? Optional.empty() : cause.isPresent() ? cause : lastError;
        }
    }

    /** The sentence goes on with the last error after {@code failing}, or else with the advice. */
    public Optional<String> failure(String nothingDone, String failing, String advice) {
        return stalled.reached(limit)
                ? Optional.of(nothingDone + " for " + Quantities.format(limit) + "; "
                        + lastError.map(cause -> failing + " with " + cause).orElse(advice))
                : Optional.empty();
    }
}
