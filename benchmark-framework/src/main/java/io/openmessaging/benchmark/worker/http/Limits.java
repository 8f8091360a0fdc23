package io.openmessaging.benchmark.worker.http;

import java.time.Duration;

/**
 * What a worker puts up with.
 *
 * @param silence of a coordinator, before its run is stopped
 * @param idle of a connection, before it is closed; a reply and the next request together get twice as long
 */
public record Limits(int bodyBytes, Duration silence, Duration idle, int connections) {
    static final int MOST_BODY_BYTES = 128 << 20;

    public static final Limits DEFAULT = forHeap(Runtime.getRuntime().maxMemory());

    /** A body is held several times over while it is read and parsed. */
    static Limits forHeap(long heapBytes) {
        return new Limits(
                (int) Math.min(MOST_BODY_BYTES, heapBytes / 8), Duration.ofSeconds(20), Duration.ofSeconds(30), 256);
    }
}
