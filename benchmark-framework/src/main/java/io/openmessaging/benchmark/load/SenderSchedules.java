package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The schedules that one sender has been given, and the count of what it sent and dropped under them. */
public final class SenderSchedules {
    private final int[] ownProducers;
    private final int allProducers;
    private final Arrivals arrivals;
    private final long seed;
    private final Deque<ScheduleCursor> stints = new ArrayDeque<>();
    /** Sent under the stints that are still listed, as of the last cut. */
    private long reported;

    private long reportedAboveMean;

    public SenderSchedules(int[] ownProducers, int allProducers, Arrivals arrivals, long seed) {
        this.arrivals = arrivals;
        this.seed = seed;
        this.ownProducers = ownProducers;
        this.allProducers = allProducers;
    }

    public synchronized void add(Order.Pace pace) {
        endAt(pace.fromNanos());
        stints.add(new ScheduleCursor(new Pacer(pace, arrivals, seed, ownProducers, allProducers), pace.untilNanos()));
    }

    public synchronized void endAt(long runNanos) {
        stints.forEach(stint -> stint.endAt(runNanos));
    }

    public synchronized @Nullable ScheduleCursor current() {
        return stints.stream().filter(stint -> !stint.closed()).findFirst().orElse(null);
    }

    /** Returns whether all schedules are over. */
    public synchronized boolean cut(Metrics metrics, long nowNanos) {
        long aboveMean = -reportedAboveMean;
        reportedAboveMean = 0;
        long sent = -reported;
        long unsent = 0;
        reported = 0;
        for (Iterator<ScheduleCursor> each = stints.iterator(); each.hasNext(); ) {
            ScheduleCursor stint = each.next();
            if (nowNanos >= stint.untilNanos() + ScheduleCursor.GRACE_NANOS) {
                stint.close();
            }
            boolean over = stint.closed();
            long sentSoFar = stint.sent();
            sent += sentSoFar;
            long aboveSoFar = stint.pacer().even()
                    ? 0
                    : stint.pacer().aboveMeanBefore(over ? stint.untilNanos() : Math.min(nowNanos, stint.untilNanos()));
            aboveMean += aboveSoFar;
            if (over) {
                unsent += stint.unsent();
                if (stint.unsent() > 0) {
                    // They are counted after the schedule's end, but belong to the phase in which they were due.
                    metrics.lastEvent(Names.UNSENT, Math.min(nowNanos, stint.untilNanos()));
                }
                each.remove();
            } else {
                reported += sentSoFar;
                reportedAboveMean += aboveSoFar;
            }
        }
        metrics.count(Names.SENT, "msg", sent);
        metrics.count(Names.UNSENT, "msg", unsent);
        if (!arrivals.equals(Arrivals.EVEN)) {
            metrics.count(Names.ABOVE_MEAN, "msg", aboveMean);
        }
        return stints.isEmpty();
    }
}
