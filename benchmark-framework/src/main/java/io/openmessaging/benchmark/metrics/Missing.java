package io.openmessaging.benchmark.metrics;

/**
 * The messages or operations that a latency has no sample of.
 *
 * @param never those that will not finish: failed, never sent or lost
 * @param late those that had not finished when the run stopped waiting
 */
public record Missing(long never, long late) {
    public static final Missing NONE = new Missing(0, 0);

    public long count() {
        return never + late;
    }

    public Missing plus(Missing other) {
        return new Missing(never + other.never, late + other.late);
    }
}
