package io.openmessaging.benchmark.run;

import java.time.Duration;

/** For how long something has not moved, counted in a run's intervals. */
final class StallTimer {
    private final Duration interval;
    private Duration length = Duration.ZERO;

    StallTimer(Duration interval) {
        this.interval = interval;
    }

    /** Called once an interval. */
    void advance(boolean moved) {
        length = moved ? Duration.ZERO : length.plus(interval);
    }

    boolean reached(Duration limit) {
        return length.compareTo(limit) >= 0;
    }

    Duration length() {
        return length;
    }
}
