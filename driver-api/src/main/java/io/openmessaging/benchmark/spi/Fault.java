package io.openmessaging.benchmark.spi;

import java.time.Duration;

/**
 * An entry of a workload's {@code faults}.
 *
 * @param at since the start of the measured time
 * @param length zero for the rest of the measured time
 * @param entry all of the entry's keys, for those that only one type has
 */
public record Fault(String type, Duration at, Duration length, Settings entry) {
    public static Fault of(Settings entry) {
        return new Fault(
                entry.text("type").orElse(""),
                entry.duration("at").orElse(Duration.ZERO),
                entry.duration("for").orElse(Duration.ZERO),
                entry);
    }
}
