package io.openmessaging.benchmark.load.operation;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.ScheduleCursor;
import io.openmessaging.benchmark.load.SenderSchedules;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands one worker's operations to whichever lane is free, so that none waits while a lane is idle. */
final class OperationSchedule {
    private final SenderSchedules itinerary;
    private @Nullable ScheduleCursor stint;
    private long next;

    /** An operation that a lane has taken on, and may begin when it is due. */
    record Ticket(ScheduleCursor stint, long dueNanos) {
        boolean paced() {
            return !stint.pacer().flatOut();
        }
    }

    OperationSchedule(int worker, int workers) {
        this.itinerary = new SenderSchedules(new int[] {worker}, workers, Arrivals.EVEN, 0);
    }

    synchronized void steer(Order order) {
        if (order instanceof Order.Pace pace) {
            itinerary.add(pace);
            stint = null;
            next = 0;
        } else if (order instanceof Order.Stop stop) {
            itinerary.endAt(stop.atNanos());
        }
    }

    /** Empty when there is nothing to do until the next order. */
    synchronized Optional<Ticket> take() {
        if (stint == null) {
            stint = itinerary.current();
        }
        if (stint == null || stint.closed()) {
            return Optional.empty();
        }
        closeIfAllBegun(stint);
        long due = stint.pacer().dueNanos(next, 0);
        if (next >= stint.pacer().count() || due >= stint.untilNanos()) {
            return Optional.empty();
        }
        next++;
        return Optional.of(new Ticket(stint, due));
    }

    /** False when the time is up, and the operation is dropped. */
    synchronized boolean begin(Ticket ticket, long nowNanos) {
        ScheduleCursor own = ticket.stint();
        if (nowNanos >= own.untilNanos() + (ticket.paced() ? ScheduleCursor.GRACE_NANOS : 0)) {
            own.close();
        }
        boolean begun = ticket.dueNanos() < own.untilNanos() && own.claim(1);
        closeIfAllBegun(own);
        return begun;
    }

    private static void closeIfAllBegun(ScheduleCursor stint) {
        if (stint.sent() >= stint.pacer().count()) {
            stint.close();
        }
    }

    /** Whether a schedule is under way. */
    boolean isOn(long nowNanos) {
        ScheduleCursor current = itinerary.current();
        return current != null && nowNanos >= current.pacer().dueNanos(0, 0) && nowNanos < current.untilNanos();
    }

    /** Returns whether all schedules are over. */
    boolean cut(Metrics metrics, long nowNanos) {
        Metrics counts = new Metrics();
        boolean over = itinerary.cut(counts, nowNanos);
        metrics.count(Names.BEGUN, "ops", counts.counter(Names.SENT));
        metrics.count(Names.NOT_BEGUN, "ops", counts.counter(Names.UNSENT));
        counts.lastEvents().forEach(metrics::lastEvent);
        return over;
    }
}
