package io.openmessaging.benchmark.result.fault;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a topic's partitions took no writes, or gave one group nothing, from the first fault on.
 *
 * @param stream absent in a workload without streams
 * @param topic empty for those of which nothing was seen
 * @param group absent for the writes
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Availability(
        @Nullable String stream,
        String topic,
        @Nullable String group,
        int partitions,
        Coverage coverage,
        List<Outage> outages) {

    /** How far the outages can be taken for all that there were. */
    public enum Coverage {
        @JsonProperty("whole")
        WHOLE,
        /** Messages came too seldom to show every outage, or all of one. */
        @JsonProperty("partial")
        PARTIAL,
        /** The driver names no partitions, or the consumers are meant to be behind. */
        @JsonProperty("none")
        NONE
    }

    /**
     * Times are in seconds since the load started. Those of one partition never overlap.
     *
     * @param ended false if it was still on when the load stopped
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Outage(int partition, double fromSeconds, double toSeconds, boolean ended) {
        double secondsWithin(double from, double to) {
            return Math.max(0, Math.min(to, toSeconds) - Math.max(from, fromSeconds));
        }
    }

    public boolean ofWrites() {
        return group == null;
    }
}
