package io.openmessaging.benchmark.driver;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Sends to one topic. The engine calls it from one thread at a time. */
public interface BenchmarkProducer extends AutoCloseable {
    /**
     * Sends one message, and may block for back-pressure. The future completes when the system has acknowledged the
     * message, or fails with the reason why it will not. The producer may keep the array but must not change it.
     */
    CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload);
}
