package io.openmessaging.benchmark.load;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.openmessaging.benchmark.config.RateSchedule;
import java.util.List;

/** A change to a running load. Times are in run time, so that all workers make it at the same instant. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Order.Pace.class),
    @JsonSubTypes.Type(Order.Stop.class),
    @JsonSubTypes.Type(Order.Consume.class)
})
public sealed interface Order {
    public long UNLIMITED = Long.MAX_VALUE / 4;

    /**
     * Send on a new schedule, which ends the one before. Rate and count are for the whole fleet.
     *
     * @param perSecond the rate at the start; 0, without changes, for flat out
     * @param changes later rates, timed from the start
     */
    public record Pace(long fromNanos, long untilNanos, double perSecond, long count, List<RateSchedule.Change> changes)
            implements Order {
        public Pace(long fromNanos, long untilNanos, double perSecond, long count) {
            this(fromNanos, untilNanos, perSecond, count, List.of());
        }
    }

    /** End the present schedule. */
    public record Stop(long atNanos) implements Order {}

    /** Pause or resume the consumers. */
    public record Consume(long atNanos, boolean paused) implements Order {}
}
