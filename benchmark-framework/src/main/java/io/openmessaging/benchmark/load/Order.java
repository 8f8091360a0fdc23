package io.openmessaging.benchmark.load;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A change to a running load. Times are in run time, so that all workers make it at the same instant. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Order.Pace.class),
    @JsonSubTypes.Type(Order.Stop.class),
    @JsonSubTypes.Type(Order.Consume.class)
})
public sealed interface Order {
    long UNLIMITED = Long.MAX_VALUE / 4;

    /**
     * Send on a new schedule, which ends the one before. Rate and count are for the whole fleet.
     *
     * @param perSecond 0 for flat out
     */
    record Pace(long fromNanos, long untilNanos, double perSecond, long count) implements Order {}

    /** End the present schedule. */
    record Stop(long atNanos) implements Order {}

    /** Pause or resume the consumers. */
    record Consume(long atNanos, boolean paused) implements Order {}
}
