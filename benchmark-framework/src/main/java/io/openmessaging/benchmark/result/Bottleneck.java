package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What limited a phase. It is a finding and not a check, so it fails no run.
 *
 * @param limits at least one; {@code NONE} and {@code UNKNOWN} stand alone
 * @param detail the verdict in a sentence, with the figures that it rests on
 * @param evidence a line for each host, busiest first, and for all that was not watched
 */
public record Bottleneck(List<Limit> limits, String detail, List<String> evidence) {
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
        NONE,
        UNKNOWN;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
