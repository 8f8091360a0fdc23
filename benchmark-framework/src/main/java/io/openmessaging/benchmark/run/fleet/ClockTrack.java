package io.openmessaging.benchmark.run.fleet;

import io.openmessaging.benchmark.result.WorkerResult;
import io.openmessaging.benchmark.worker.ClockReading;

/** One worker's clock against the coordinator's over a run: the offset in use, and how wrong it may have been. */
final class ClockTrack {
    /** A slower round trip than this many times the best says more about the load than about the clocks. */
    private static final int TOLERATED_SLOWDOWN = 2;

    private final Trip first;
    private Trip latest;
    private long offsetNanos;
    private long bestErrorNanos;
    private long uncertaintyNanos;
    private long wallLeadNanos;
    private long wallStepNanos;
    private boolean comparedAfter;

    /**
     * One round trip. The worker read its clock at some time within it, so the true offset is within the error.
     *
     * @param offsetNanos the worker's monotonic clock less the coordinator's
     * @param wallLeadNanos the same for the wall clocks, less that offset; it needs no round trip, and is exact
     */
    record Trip(long atNanos, long offsetNanos, long errorNanos, long wallLeadNanos) {
        static Trip of(ClockReading before, ClockReading worker, long afterNanos) {
            long error = (afterNanos - before.monotonicNanos() + 1) / 2;
            long middle = before.monotonicNanos() + error;
            long offset = worker.monotonicNanos() - middle;
            long wallLead =
                    (worker.epochNanos() - worker.monotonicNanos()) - (before.epochNanos() - before.monotonicNanos());
            boolean oneClock =
                    !worker.boot().isEmpty() && worker.boot().equals(before.boot()) && Math.abs(offset) <= error;
            return oneClock ? new Trip(middle, 0, 0, wallLead) : new Trip(middle, offset, error, wallLead);
        }
    }

    ClockTrack(Trip first) {
        this.first = first;
        latest = first;
        offsetNanos = first.offsetNanos();
        bestErrorNanos = first.errorNanos();
        uncertaintyNanos = first.errorNanos();
        wallLeadNanos = first.wallLeadNanos();
    }

    /** The offset in use moves only when a trip proves it wrong, since each move is a step in the latencies. */
    synchronized void add(Trip trip) {
        wallStepNanos = Math.max(wallStepNanos, Math.abs(trip.wallLeadNanos() - wallLeadNanos));
        wallLeadNanos = trip.wallLeadNanos();
        long off = Math.abs(trip.offsetNanos() - offsetNanos);
        boolean provedWrong = off > trip.errorNanos();
        if (provedWrong || trip.errorNanos() <= TOLERATED_SLOWDOWN * bestErrorNanos) {
            bound(trip);
        }
        if (provedWrong) {
            offsetNanos = trip.offsetNanos();
        }
    }

    /** However slow it was, the trip after the load is all that vouches for the run's end. */
    synchronized void addLast(Trip trip) {
        bound(trip);
        add(trip);
        comparedAfter = true;
    }

    private void bound(Trip trip) {
        uncertaintyNanos = Math.max(uncertaintyNanos, Math.abs(trip.offsetNanos() - offsetNanos) + trip.errorNanos());
        bestErrorNanos = Math.min(bestErrorNanos, trip.errorNanos());
        latest = trip;
    }

    synchronized long offsetNanos() {
        return offsetNanos;
    }

    synchronized long wallOffsetNanos() {
        return offsetNanos + wallLeadNanos;
    }

    synchronized WorkerResult.Offset describe() {
        long drifted = latest.offsetNanos() - first.offsetNanos();
        boolean drifts = Math.abs(drifted) > first.errorNanos() + latest.errorNanos();
        return new WorkerResult.Offset(
                millis(first.offsetNanos() + first.wallLeadNanos()),
                millis(uncertaintyNanos),
                drifts ? Double.valueOf(1e6 * drifted / (latest.atNanos() - first.atNanos())) : null,
                millis(wallStepNanos),
                comparedAfter);
    }

    private static double millis(long nanos) {
        return Math.round(nanos / 1e3) / 1e3;
    }
}
