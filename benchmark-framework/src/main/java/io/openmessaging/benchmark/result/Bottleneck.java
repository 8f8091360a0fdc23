package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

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

    /** The limits alone, such as {@code network, disk}. */
    public String kinds() {
        return limits.stream().map(Limit::toString).collect(Collectors.joining(", "));
    }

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
