package io.openmessaging.benchmark.worker.http;

import java.time.Duration;

/**
 * What a worker puts up with.
 *
 * @param silence of a coordinator, before its run is stopped
 * @param idle of a connection, before it is closed; a reply and the next request together get twice as long
 */
public record Limits(int bodyBytes, Duration silence, Duration idle, int connections) {
    public static final Limits DEFAULT = new Limits(128 << 20, Duration.ofSeconds(20), Duration.ofSeconds(30), 256);
}
