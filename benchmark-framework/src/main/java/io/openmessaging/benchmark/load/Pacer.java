package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.RateSchedule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * When a sender's messages are due. The fleet has one schedule: its message {@code j} is due {@code j / rate} after
 * the start and belongs to producer {@code j % producers}. A sender takes the messages of its own producers, so the
 * rate is shared by producers, and senders never fire in bursts.
 */
public final class Pacer {
    private final long fromNanos;
    private final double nanosPerMessage;
    private final int[] ownProducers;
    private final int allProducers;
    private final long count;
    private final @Nullable RateSchedule changing;

    /** The sender's producers are ids in ascending order. */
    public Pacer(Order.Pace pace, int[] ownProducers, int allProducers) {
        this.fromNanos = pace.fromNanos();
        this.nanosPerMessage = pace.perSecond() == 0 ? 0 : 1e9 / pace.perSecond();
        this.changing = pace.changes().isEmpty() ? null : new RateSchedule(pace.perSecond(), pace.changes());
        this.ownProducers = ownProducers;
        this.allProducers = allProducers;
        this.count = ownAmongFirst(pace.count());
    }

    public boolean flatOut() {
        return nanosPerMessage == 0 && changing == null;
    }

    /** The sender's share of the order's count. */
    public long count() {
        return count;
    }

    /** When the sender's {@code slot}th producer sends for the {@code round}th time. Flat out, all are due at once. */
    public long dueNanos(long round, int slot) {
        return due(round * allProducers + ownProducers[slot]);
    }

    /** The mean time between the sender's messages in that round. */
    public long gapNanos(long round) {
        return (dueNanos(round + 1, 0) - dueNanos(round, 0)) / ownProducers.length;
    }

    /** How many of the sender's messages are due before a time; 0 when there is no schedule. */
    public long dueBefore(long runNanos) {
        if (flatOut() || runNanos <= fromNanos) {
            return 0;
        }
        long elapsed = runNanos - fromNanos;
        long fleetMessages =
                (long) Math.ceil(changing == null ? elapsed / nanosPerMessage : changing.messagesBy(elapsed));
        // Rounding can put the estimate one off from what due() says.
        if (fleetMessages > 0 && due(fleetMessages - 1) >= runNanos) {
            fleetMessages--;
        } else if (due(fleetMessages) < runNanos) {
            fleetMessages++;
        }
        return Math.min(count, ownAmongFirst(fleetMessages));
    }

    private long due(long fleetMessage) {
        return fromNanos
                + Math.min(
                        Order.UNLIMITED,
                        Math.round(changing == null ? fleetMessage * nanosPerMessage : changing.nanosOf(fleetMessage)));
    }

    private long ownAmongFirst(long fleetMessages) {
        int place = Arrays.binarySearch(ownProducers, (int) (fleetMessages % allProducers));
        return fleetMessages / allProducers * ownProducers.length + (place >= 0 ? place : -place - 1);
    }
}
