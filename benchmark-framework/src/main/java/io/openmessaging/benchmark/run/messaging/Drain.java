package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.run.recording.StallTimer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;

/** Decides when a backlog has drained, or that it never will. */
final class Drain {
    /** With producers running, what is under way always looks like a small backlog: OMB's allowance for that. */
    private static final long UNDER_WAY = 1000;

    private static final long FRESH_MICROS = 1_000_000;
    private static final Duration CAUGHT_UP_AFTER = Duration.ofSeconds(3);

    private final MessagingWorkload workload;
    private final Duration interval;
    private final boolean live;
    private final long initial;
    private final long goal;
    private long lowest;
    private Duration elapsed = Duration.ZERO;
    private final StallTimer stuck;
    private final StallTimer caughtUp;

    Drain(MessagingWorkload workload, Duration interval, long backlog, boolean live) {
        this.live = live;
        this.stuck = new StallTimer(interval);
        this.caughtUp = new StallTimer(interval);
        this.workload = workload;
        this.interval = interval;
        this.initial = backlog;
        this.lowest = backlog;
        this.goal = Math.max(
                live ? Math.min(UNDER_WAY, backlog / 100) : 0, (long) ((1 - workload.backlogDrainRatio()) * backlog));
    }

    double progress() {
        return initial == goal ? 1 : Math.min(1, (double) (initial - lowest) / (initial - goal));
    }

    /** Throws when the backlog has stopped shrinking though the consumers are not through it. */
    boolean endsWith(Interval latest, long backlog) {
        elapsed = elapsed.plus(interval);
        stuck.advance(backlog < lowest);
        lowest = Math.min(lowest, backlog);
        caughtUp.advance(!readsOnlyNewMessages(latest));
        if (backlog <= goal || caughtUp.reached(live ? CAUGHT_UP_AFTER : Settling.quiet(workload.settleTimeout()))) {
            return true;
        }
        if (stuck.reached(workload.stallTimeout())) {
            throw new BenchmarkException("the backlog has not shrunk below " + lowest + " messages for "
                    + Quantities.format(workload.stallTimeout())
                    + (latest.metrics().counter(Names.RECEIVED) == 0
                            ? ", and the consumers receive nothing; see the log (remote workers keep their own) for their errors"
                            : ": the consumers are no faster than the producers; lower producerRate or add consumers"));
        }
        return workload.producersPerTopic() == 0
                && !workload.duration().isZero()
                && elapsed.compareTo(workload.duration()) >= 0;
    }

    /**
     * True when the consumers are at the end of the log while the counts still show a backlog: it is in flight, or
     * retention has deleted it. The delivery check tells which.
     */
    private boolean readsOnlyNewMessages(Interval latest) {
        Metrics metrics = latest.metrics();
        if (!live) {
            return metrics.counter(Names.RECEIVED) == 0 && latest.lag() == 0 && lowest < initial;
        }
        boolean fresh = metrics.endToEnd()
                .map(ages -> ages.getValueAtPercentile(99) < FRESH_MICROS)
                .orElse(false);
        return fresh && metrics.counter(Names.DRAINED_BYTES) == 0 && latest.lag() <= metrics.counter(Names.RECEIVED);
    }
}
