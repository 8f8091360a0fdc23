package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What limited a phase. It is a finding and not a check, so it fails no run.
 *
 * @param limits at least one; {@code NONE} and {@code UNKNOWN} stand alone
 * @param detail the verdict in a sentence, with the figures that it rests on
 * @param evidence a line for each host, busiest first, and for all that was not watched
 * @param groups those that their own work held back
 */
public record Bottleneck(
        List<Limit> limits,
        String detail,
        List<String> evidence,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<GroupLimit> groups) {
    public Bottleneck(List<Limit> limits, String detail, List<String> evidence) {
        this(limits, detail, evidence, List.of());
    }

    /** Whether the consumers' own work was the only limit, so that a faster system would have changed nothing. */
    public boolean groupsAlone() {
        return !groups.isEmpty()
                && limits.stream()
                        .allMatch(limit ->
                                groups.stream().anyMatch(group -> group.limits().contains(limit)));
    }

    /** The limits alone, such as {@code network, disk}. */
    public String kinds() {
        return limits.stream().map(Limit::toString).collect(Collectors.joining(", "));
    }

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
            List<Limit> limits,
            int consumers,
            @Nullable Integer partitions,
            @Nullable Integer neededConsumers,
            @Nullable Integer neededPartitions) {}

    /** In the order in which a verdict names them. */
    public enum Limit {
        FAILURES,
        QUOTA,
        GENERATOR,
        BROKER_CPU,
        STORAGE_CPU,
        SHARED_CPU,
        NETWORK,
        DISK,
        NFS,
        BROKER_THREADS,
        /** A group has more work than its partitions let it spread. */
        PARTITIONS,
        /** A group has more work than its members can do. */
        CONSUMERS,
        /** One member of a group gets more than its share of the work. */
        SKEW,
        NONE,
        UNKNOWN;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
