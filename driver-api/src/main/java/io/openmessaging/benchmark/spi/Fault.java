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

    /** What its phase is called. */
    public String name() {
        return entry.text("name").orElse(type);
    }

    /**
     * It is in place before the load starts, and stays. It is then a condition of the run and no phase of it, so a
     * service returns from injecting it only when the system has adjusted.
     */
    public boolean precedesLoad() {
        return entry.flag("before").orElse(false);
    }
}
