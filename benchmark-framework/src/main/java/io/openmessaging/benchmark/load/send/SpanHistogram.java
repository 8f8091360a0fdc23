package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.metrics.Metrics;
import org.HdrHistogram.Histogram;

/**
 * A histogram of spans of time. Under load, neighbouring messages mostly fall into one bucket, so they are only
 * counted until one does not. The result is the same as if each were recorded. Not thread safe.
 */
final class SpanHistogram {
    private final Histogram micros = Metrics.newHistogram();
    private long bucketMicros;
    /** The spans that round into that bucket. */
    private long fromNanos;

    private long untilNanos;
    private long unrecorded;

    /** Only a correction of the origin can make a span negative, and then by less than the clocks' uncertainty. */
    void record(long nanos, long count) {
        if (nanos < fromNanos || nanos >= untilNanos) {
            moveTo(Metrics.toMicros(Math.max(0, nanos)));
        }
        unrecorded += count;
    }

    private void moveTo(long value) {
        flush();
        long width = micros.sizeOfEquivalentValueRange(value);
        bucketMicros = value & -width;
        fromNanos = bucketMicros * 1000 - 500;
        untilNanos = fromNanos + width * 1000;
    }

    /** With all that was recorded. The caller may empty it. */
    Histogram flush() {
        if (unrecorded > 0) {
            micros.recordValueWithCount(bucketMicros, unrecorded);
            unrecorded = 0;
        }
        return micros;
    }
}
