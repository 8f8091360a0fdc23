package io.openmessaging.benchmark.spi.capability;

import io.openmessaging.benchmark.spi.PollCallback;

/** What a workload can ask for that not every driver does. A workload that needs one is refused without it. */
public enum Capability {
    /**
     * The producers are {@link HeaderProducer}s, the consumers hand {@link MessageHeader#STAMP} back through {@link
     * PollCallback}, and payloads arrive as they were sent.
     */
    HEADERS,
    /** A {@link HeaderProducer} takes a null payload, and the consumers deliver it as an empty one. */
    TOMBSTONES,
    /** Each consumer has a thread of its own for its callback, which may be held for as long as a message is worked on. */
    PROCESSING,
    /** A subscription keeps its position when a consumer is closed, and one that is created in its place goes on there. */
    RESTARTS
}
