package io.openmessaging.benchmark.load;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.openmessaging.benchmark.config.Arrivals;
import io.openmessaging.benchmark.config.RateSchedule;
import java.util.List;

/** A change to a running load. Times are in run time, so that all workers make it at the same instant. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Order.Pace.class),
    @JsonSubTypes.Type(Order.Stop.class),
    @JsonSubTypes.Type(Order.LogPartitions.class),
    @JsonSubTypes.Type(Order.Consume.class),
    @JsonSubTypes.Type(Order.SkipWork.class)
})
public sealed interface Order {
    public long UNLIMITED = Long.MAX_VALUE / 4;

    /**
     * Send on a new schedule, which ends the one before. Rate and count are for the whole fleet.
     *
     * @param perSecond the rate at the start; 0, without changes, for flat out
     * @param changes later rates, timed from the start
     * @param burstsFromNanos when a workload's first burst starts; {@link #UNLIMITED} for its mean rate throughout
     */
    public record Pace(
            long fromNanos,
            long untilNanos,
            double perSecond,
            long count,
            List<RateSchedule.Change> changes,
            long burstsFromNanos)
            implements Order {
        public Pace(long fromNanos, long untilNanos, double perSecond, long count, List<RateSchedule.Change> changes) {
            this(fromNanos, untilNanos, perSecond, count, changes, UNLIMITED);
        }

        /** Unchanged for arrivals without bursts. */
        public Pace bursting(Arrivals arrivals, long runNanos) {
            return arrivals.bursts() == null
                    ? this
                    : new Pace(fromNanos, untilNanos, perSecond, count, changes, runNanos);
        }

        public boolean bursts() {
            return burstsFromNanos != UNLIMITED;
        }

        public Pace(long fromNanos, long untilNanos, double perSecond, long count) {
            this(fromNanos, untilNanos, perSecond, count, List.of());
        }
    }

    /** Before the start: report when each partition is written to and read from. */
    public record LogPartitions() implements Order {}

    /** End the present schedule. */
    public record Stop(long atNanos) implements Order {}

    /** Consumers no longer work on messages that were due before this, so that an unmeasured queue goes quickly. */
    public record SkipWork(long dueBeforeNanos) implements Order {}

    /** Pause or resume the consumers. */
    public record Consume(long atNanos, boolean paused) implements Order {}
}
