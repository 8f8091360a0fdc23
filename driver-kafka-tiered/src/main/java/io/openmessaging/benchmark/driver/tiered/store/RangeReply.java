package io.openmessaging.benchmark.driver.tiered.store;

import io.openmessaging.benchmark.spi.BenchmarkException;
import org.jspecify.annotations.Nullable;

/**
 * What came back for one range GET, as yet unjudged.
 *
 * @param bytes how many were read; one more than was asked for if the body went on
 * @param firstByteNanos {@link System#nanoTime} when the body's first byte had been read
 */
public record RangeReply(int status, @Nullable String contentRange, int bytes, long firstByteNanos) {
    /** Throws a {@link BenchmarkException} unless this is the whole and only answer to that request. */
    public void require(long first, int length, long objectBytes) {
        if (status != 206) {
            throw new BenchmarkException("the store ignored Range: HTTP " + status + ", not 206");
        }
        if (!("bytes " + first + "-" + (first + length - 1) + "/" + objectBytes).equals(contentRange)) {
            throw new BenchmarkException("Content-Range is not the range asked for");
        }
        if (bytes != length) {
            throw new BenchmarkException(bytes < length ? ObjectStore.CUT_SHORT : "the body was longer than the range");
        }
    }
}
