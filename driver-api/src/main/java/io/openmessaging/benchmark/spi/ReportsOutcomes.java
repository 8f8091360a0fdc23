package io.openmessaging.benchmark.spi;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A producer that can send without a future. Flat out, some 300,000 messages are in flight, and the garbage collector
 * pays for every object that each of them holds.
 */
public interface ReportsOutcomes {
    /** As {@code sendAsync}. Throws, or passes the ticket to {@code outcomes} on any thread. The first outcome counts. */
    void send(Optional<String> key, byte[] payload, Outcomes outcomes, int ticket);

    /** Takes the outcomes of several messages, which their tickets tell apart. */
    interface Outcomes {
        /** The failure is null when the message was acknowledged. */
        void finished(int ticket, @Nullable Throwable failure);

        /** Names the message's partition too, or a negative one if it has none yet, so that faults are scored by partition. */
        default void finished(int ticket, int partition, @Nullable Throwable failure) {
            finished(ticket, failure);
        }
    }
}
