package io.openmessaging.benchmark.cost;

import java.util.Locale;

/** What generates the load. Those that are compared with each other stand side by side, and so run close in time. */
enum Tool {
    NOTHING,
    STANDARD,
    BARE,
    /** A bare consumer that takes views of the fetched batch, as ours does, in place of copies. */
    BARE_VIEWS,
    PERF_TEST,
    FRANZ_GO,
    WIRE;

    boolean isBrokerlab() {
        return this == NOTHING || this == STANDARD || this == WIRE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
