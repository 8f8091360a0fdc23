package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Clock;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Nanoseconds since the instant at which all workers agreed to start, on this host's monotonic clock. Times of
 * different workers can be compared, because the coordinator gives each the origin in its own clock's terms.
 */
public final class RunTime {
    private final Clock clock;
    private final AtomicInteger streams = new AtomicInteger();
    private volatile long origin;
    private volatile long epochNanosAtOrigin;
    private volatile long wallShiftNanos;

    public RunTime(Clock clock) {
        this.clock = clock;
        startAt(clock.nanoTime(), 0);
    }

    /** The shift turns this host's wall clock into the one that stamps the drivers' messages. May be corrected later. */
    public void startAt(long clockNanos, long shiftNanos) {
        origin = clockNanos;
        wallShiftNanos = shiftNanos;
        followWallClock();
    }

    /** Called once an interval, which spares each message a second clock reading. */
    public void followWallClock() {
        epochNanosAtOrigin = clock.epochNanos() + wallShiftNanos - now();
    }

    /** Another stream runs on this time, with senders of its own. */
    public void addStream() {
        streams.incrementAndGet();
    }

    /** At least 1. */
    public int streams() {
        return Math.max(1, streams.get());
    }

    public long now() {
        return clock.nanoTime() - origin;
    }

    public long epochNanosAtOrigin() {
        return epochNanosAtOrigin;
    }

    public long epochMillis(long runNanos) {
        return (epochNanosAtOrigin + runNanos) / 1_000_000;
    }

    /** May return early. */
    public void parkUntil(long runNanos) {
        clock.parkUntil(origin + runNanos);
    }

    public void spinUntil(long runNanos) {
        clock.spinUntil(origin + runNanos);
    }

    public void wake(Thread thread) {
        clock.wake(thread);
    }

    /** Starts a daemon thread that will wait on this clock. */
    public void start(Thread thread) {
        thread.setDaemon(true);
        thread.start();
        clock.wake(thread);
    }
}
