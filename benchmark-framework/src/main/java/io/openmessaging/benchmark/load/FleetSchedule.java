package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.config.value.Bursts;
import org.jspecify.annotations.Nullable;

/**
 * When each of the fleet's messages is due under one order. A message has a place, which is its number or a Poisson
 * draw; the rate turns places into mean time; and bursts turn mean time into run time. Thread-safe.
 */
final class FleetSchedule {
    private final long fromNanos;
    private final double nanosPerMessage;
    private final @Nullable RateSchedule changing;
    private final @Nullable PoissonPlaces poisson;
    private final @Nullable Bursts bursts;
    private final double firstBurstNanos;
    /** Not 0 for an order that starts within a cycle of bursts. */
    private final double meanAtStartNanos;

    /** All senders of a fleet give the same seed. */
    FleetSchedule(Order.Pace pace, Arrivals arrivals, long seed) {
        this.fromNanos = pace.fromNanos();
        this.nanosPerMessage = pace.perSecond() == 0 ? 0 : 1e9 / pace.perSecond();
        boolean paced = pace.perSecond() > 0 || !pace.changes().isEmpty();
        this.poisson = paced && arrivals.poisson() ? new PoissonPlaces(seed) : null;
        this.bursts = paced && pace.bursts() ? arrivals.bursts() : null;
        this.firstBurstNanos = (double) (pace.burstsFromNanos() - fromNanos);
        this.meanAtStartNanos = bursts == null ? 0 : firstBurstNanos + bursts.meanTimeOf(-firstBurstNanos);
        this.changing = pace.changes().isEmpty()
                ? null
                : new RateSchedule(
                        pace.perSecond(),
                        pace.changes().stream()
                                .map(change -> change.later(
                                        Math.round(meanTimeOf((double) change.atNanos())) - change.atNanos()))
                                .toList());
    }

    boolean flatOut() {
        return nanosPerMessage == 0 && changing == null;
    }

    boolean even() {
        return poisson == null && bursts == null;
    }

    long dueNanos(long message) {
        return nanosAt(poisson == null ? (double) message : poisson.of(message));
    }

    /** When a message would be due without chance. */
    long expectedNanos(long message) {
        return nanosAt((double) message);
    }

    /** How many messages are due before a time; 0 when there is no schedule. */
    long dueBefore(long runNanos) {
        if (flatOut() || runNanos <= fromNanos) {
            return 0;
        }
        long until = Math.min(runNanos, Order.UNLIMITED);
        double meanNanos = meanTimeOf((double) (until - fromNanos));
        double place = changing == null ? meanNanos / nanosPerMessage : changing.messagesBy(Math.round(meanNanos));
        long messages = poisson == null ? (long) Math.ceil(place) : poisson.before(place);
        // Rounding can put the estimate a little off from what dueNanos() says.
        while (messages > 0 && dueNanos(messages - 1) >= until) {
            messages--;
        }
        while (dueNanos(messages) < until) {
            messages++;
        }
        return messages;
    }

    private long nanosAt(double place) {
        double nanos = changing == null ? place * nanosPerMessage : changing.nanosOf(place);
        if (bursts != null) {
            nanos = firstBurstNanos + bursts.timeOf(nanos + meanAtStartNanos - firstBurstNanos);
        }
        return fromNanos + Math.min(Order.UNLIMITED, Math.round(nanos));
    }

    private double meanTimeOf(double nanos) {
        return bursts == null ? nanos : firstBurstNanos + bursts.meanTimeOf(nanos - firstBurstNanos) - meanAtStartNanos;
    }
}
