package io.openmessaging.benchmark.metrics;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;

/**
 * When one worker wrote to a topic's partitions in one interval, or one subscription read from them.
 *
 * @param subscription its index within the topic, or {@link #WRITES}
 */
public record PartitionActivity(String topic, int subscription, List<Stretch> stretches) {
    public static final int WRITES = -1;
    /** Messages that finish closer together than this make one stretch. */
    public static final long RESOLUTION_NANOS = 100_000_000;

    /**
     * Messages of one partition that finished in close succession. Times are in run time.
     *
     * @param served false for sends that failed
     * @param dueNanos of the one that was due first
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Stretch(int partition, boolean served, long dueNanos, long firstNanos, long lastNanos) {}
}
