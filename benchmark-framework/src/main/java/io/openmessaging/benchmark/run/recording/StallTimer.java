package io.openmessaging.benchmark.run.recording;

import java.time.Duration;

/** For how long something has not moved, counted in a run's intervals. */
public final class StallTimer {
    private final Duration interval;
    private Duration length = Duration.ZERO;

    public StallTimer(Duration interval) {
        this.interval = interval;
    }

    /** Called once an interval. */
    public void advance(boolean moved) {
        length = moved ? Duration.ZERO : length.plus(interval);
    }

    public boolean reached(Duration limit) {
        return length.compareTo(limit) >= 0;
    }

    public Duration length() {
        return length;
    }
}
