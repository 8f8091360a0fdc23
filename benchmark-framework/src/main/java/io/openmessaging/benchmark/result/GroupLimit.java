package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group whose own work held it back. Counts are for each topic.
 *
 * @param group as in its figures' names, after the {@code @}
 * @param limits {@code CONSUMERS}, {@code PARTITIONS}, both when they are as many, or {@code SKEW}
 * @param partitions absent for topics that the run did not create
 * @param neededConsumers the least that keep up with the rate, given the needed partitions; absent when no number would help, or it kept up
 * @param neededPartitions likewise; absent too when the group's members share partitions
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record GroupLimit(
        String group,
        List<Bottleneck.Limit> limits,
        int consumers,
        @Nullable Integer partitions,
        @Nullable Integer neededConsumers,
        @Nullable Integer neededPartitions) {}
