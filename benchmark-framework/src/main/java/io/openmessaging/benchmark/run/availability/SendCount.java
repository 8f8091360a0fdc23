package io.openmessaging.benchmark.run.availability;

/**
 * How many messages a stream had sent by a time. A partition's silence is measured in these, and not in seconds, so
 * that a falling rate does not look like an outage.
 */
final class SendCount {
    private final long intervalNanos;
    private long intervalStartNanos;
    private long before;
    private long latest;
    private long sendingUntilNanos;

    SendCount(long intervalNanos) {
        this.intervalNanos = intervalNanos;
    }

    void add(long index, long sent) {
        intervalStartNanos = index * intervalNanos;
        before += latest;
        latest = sent;
        if (sent > 0) {
            sendingUntilNanos = intervalStartNanos + intervalNanos;
        }
    }

    /** For a time in the latest interval. */
    double by(long runNanos) {
        return before + latest * Math.max(0, Math.min(1, (double) (runNanos - intervalStartNanos) / intervalNanos));
    }

    long total() {
        return before + latest;
    }

    /** At the rate of the latest interval. */
    double in(long nanos) {
        return (double) latest * nanos / intervalNanos;
    }

    /** The end of the last interval in which any was sent. */
    long sendingUntilNanos() {
        return sendingUntilNanos;
    }
}
