package io.openmessaging.benchmark.spi;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A driver whose messages can carry the stamp in a header, for payloads that must not be altered. Its producers are
 * {@link Sends}, and its consumers deliver through {@link PollCallback}.
 */
public interface StampHeader {
    String NAME = "brokerlab";

    /** Runs on an instance that is never initialized, and connects to nothing. */
    boolean carriesHeaders(Settings file);

    /** A producer of such a driver. */
    interface Sends {
        /** As {@code sendAsync}, with one header of that name. The payload must be left as it is. */
        CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload, byte[] header);
    }
}
