package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.Arrivals;
import java.util.Arrays;

/**
 * When a sender's messages are due. The fleet has one schedule, whose message {@code j} belongs to producer
 * {@code j % producers}. A sender takes the messages of its own producers, so the arrivals are the same however the
 * producers are dealt.
 */
public final class Pacer {
    private final FleetSchedule schedule;
    private final FleetSchedule mean;
    private final int[] ownProducers;
    private final int allProducers;
    private final long count;

    /** Even arrivals. */
    public Pacer(Order.Pace pace, int[] ownProducers, int allProducers) {
        this(pace, Arrivals.EVEN, 0, ownProducers, allProducers);
    }

    /** The sender's producers are ids in ascending order. */
    Pacer(Order.Pace pace, Arrivals arrivals, long seed, int[] ownProducers, int allProducers) {
        this.schedule = new FleetSchedule(pace, arrivals, seed);
        this.mean = schedule.even() ? schedule : new FleetSchedule(pace, Arrivals.EVEN, seed);
        this.ownProducers = ownProducers;
        this.allProducers = allProducers;
        this.count = ownAmongFirst(pace.count());
    }

    public boolean flatOut() {
        return schedule.flatOut();
    }

    boolean even() {
        return schedule.even();
    }

    /** The sender's share of the order's count. */
    public long count() {
        return count;
    }

    /** When the sender's {@code slot}th producer sends for the {@code round}th time. Flat out, all are due at once. */
    public long dueNanos(long round, int slot) {
        return schedule.dueNanos(round * allProducers + ownProducers[slot]);
    }

    /** The mean time between the sender's messages in that round. */
    public long gapNanos(long round) {
        long first = round * allProducers + ownProducers[0];
        return (schedule.expectedNanos(first + allProducers) - schedule.expectedNanos(first)) / ownProducers.length;
    }

    /** How many of the sender's messages are due before a time; 0 when there is no schedule. */
    public long dueBefore(long runNanos) {
        return Math.min(count, ownAmongFirst(schedule.dueBefore(runNanos)));
    }

    /** How many more are due before a time than with even arrivals; often negative. It stops with the last of a count. */
    long aboveMeanBefore(long runNanos) {
        long due = dueBefore(runNanos);
        if (count == 0) {
            return 0;
        }
        long until = due < count
                ? runNanos
                : dueNanos((count - 1) / ownProducers.length, (int) ((count - 1) % ownProducers.length)) + 1;
        return due - ownAmongFirst(mean.dueBefore(until));
    }

    private long ownAmongFirst(long fleetMessages) {
        int place = Arrays.binarySearch(ownProducers, (int) (fleetMessages % allProducers));
        return fleetMessages / allProducers * ownProducers.length + (place >= 0 ? place : -place - 1);
    }
}
