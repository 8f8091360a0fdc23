package io.openmessaging.benchmark.run.availability;

import io.openmessaging.benchmark.metrics.PartitionActivity.Stretch;
import io.openmessaging.benchmark.result.fault.Availability.Outage;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One partition's writes, or one group's reads of it. It is out while it serves nothing, though a message for it is due
 * or has failed. Producers may also steer around it, and then nothing waits: so it is out too when the stream passes it
 * over for far longer than it did in the calm. Times are in run time, and gaps in the stream's messages.
 */
final class PartitionWatch {
    /** Where partitions are drawn at random, one gap in 500 million is so many times the usual one. */
    static final int PASSED_OVER = 10;

    private static final long NEVER = Long.MAX_VALUE;

    private final int partition;
    private final SendCount sent;

    private long servedNanos;
    private double servedAtCount;
    private long failingFromNanos = NEVER;
    private long failingUntilNanos;
    private double squaredGaps;
    private double usualGap = Double.POSITIVE_INFINITY;

    PartitionWatch(int partition, SendCount sent) {
        this.partition = partition;
        this.sent = sent;
    }

    /** Takes a stretch of the calm, and returns how long the partition had kept a message waiting. */
    long learn(Stretch stretch, long stallNanos) {
        if (!stretch.served()) {
            return 0;
        }
        long silence = stretch.firstNanos() - servedNanos;
        long wait = Math.max(0, stretch.firstNanos() - Math.max(servedNanos, stretch.dueNanos()));
        if (silence > 0) {
            // A cold start stalls, which says nothing of how often the partition is chosen.
            double idle = wait < stallNanos ? 1 : 1 - (double) wait / silence;
            squaredGaps += Math.pow(idle * gapUntil(stretch.firstNanos()), 2);
        }
        served(stretch);
        return wait;
    }

    /** At the end of the calm: the mean length of the gap that a moment falls in, which a burst cannot shorten. */
    double meanGap() {
        return (squaredGaps + Math.pow(sent.total() - servedAtCount, 2)) / Math.max(1, sent.total());
    }

    /** Only a gap that the calm held many times is known to be usual. */
    void expect(double gap) {
        if (gap * PASSED_OVER <= sent.total()) {
            usualGap = gap;
        }
    }

    /** Takes stretches in the order of their starts. A wait under {@code stallNanos} is no outage. */
    void judge(Stretch stretch, long stallNanos, Consumer<Outage> found) {
        long waitingFrom = Math.max(servedNanos, stretch.dueNanos());
        if (!stretch.served()) {
            failingFromNanos = Math.min(failingFromNanos, waitingFrom);
            failingUntilNanos = Math.max(failingUntilNanos, stretch.lastNanos());
            return;
        }
        long until = stretch.firstNanos();
        long from = Math.min(waitingFrom, passedOverFrom(until, gapUntil(until)));
        if (failingFromNanos != NEVER) {
            if (from - failingUntilNanos < stallNanos) {
                from = Math.min(from, failingFromNanos);
            } else {
                outage(failingFromNanos, Math.min(until, failingUntilNanos), true, stallNanos)
                        .ifPresent(found);
            }
            failingFromNanos = NEVER;
        }
        outage(from, until, true, stallNanos).ifPresent(found);
        served(stretch);
    }

    /** The outage that nothing has ended. */
    Optional<Outage> open(long loadEndNanos, long stallNanos) {
        long from = passedOverFrom(loadEndNanos, sent.total() - servedAtCount);
        return from == NEVER
                ? outage(failingFromNanos, failingUntilNanos, false, stallNanos)
                : outage(Math.min(from, failingFromNanos), loadEndNanos, false, stallNanos);
    }

    /** When a message would usually have come, if none did for far longer. */
    private long passedOverFrom(long untilNanos, double gap) {
        return gap >= PASSED_OVER * usualGap
                ? servedNanos + (long) ((untilNanos - servedNanos) * usualGap / gap)
                : NEVER;
    }

    private Optional<Outage> outage(long fromNanos, long toNanos, boolean ended, long stallNanos) {
        return fromNanos == NEVER || toNanos - fromNanos < stallNanos
                ? Optional.empty()
                : Optional.of(new Outage(partition, seconds(fromNanos), seconds(toNanos), ended));
    }

    private double gapUntil(long runNanos) {
        return Math.max(0, sent.by(runNanos) - servedAtCount);
    }

    private void served(Stretch stretch) {
        if (stretch.lastNanos() > servedNanos) {
            servedNanos = stretch.lastNanos();
            servedAtCount = sent.by(servedNanos);
        }
    }

    private static double seconds(long nanos) {
        return Math.round(nanos / 1e6) / 1e3;
    }
}
