package io.openmessaging.benchmark.spi.capability;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A producer of a driver with {@link Capability#HEADERS}. */
public interface HeaderProducer {
    /** As {@code sendAsync}, with these headers in their order. A null payload is a tombstone. */
    CompletableFuture<Void> sendAsync(Optional<String> key, byte @Nullable [] payload, List<MessageHeader> headers);
}
