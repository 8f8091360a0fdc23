package io.openmessaging.benchmark.spi;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import java.time.Duration;
import java.util.List;

/**
 * A producer that takes many messages in one call. The engine still decides when each is due, stamps it and accounts
 * for it. It also does the lingering, so a batch should leave as soon as it can. Probes come through
 * {@code sendAsync}.
 */
public interface BatchProducer extends BenchmarkProducer {
    /** Whether it takes content without payloads, for mixed sizes, payloads in turn, headers and tombstones. */
    default boolean takesVariedMessages() {
        return false;
    }

    /** Called once, before the methods below. */
    Batching prepare(Content content);

    /**
     * Waits until a batch of this size would not have to queue. Meanwhile more messages fall due, so batches grow
     * under back-pressure.
     *
     * @return false when the limit passed first
     */
    boolean awaitRoom(int messages, long limitNanos) throws InterruptedException;

    /**
     * Whether {@link #awaitRoom} would wait. If so, {@code onRoom} is owed one call, on any thread, when it might not.
     * A producer that answers this holds up no other on its sender's thread.
     */
    default boolean lacksRoom(int messages, Runnable onRoom) {
        return false;
    }

    /** Takes a batch without blocking, and later reports each of its messages once. If it throws, it took none. */
    void send(OutgoingBatch batch);

    /**
     * What the messages are made of. Nothing in it may be changed.
     *
     * @param payloads all of one size; a message is any of them, with its stamp written over it. Use as many as
     *     memory allows, and none twice in a batch while others are left. Empty when each message comes from
     *     {@link OutgoingBatch#make}.
     * @param keys all of one length in UTF-8; empty when messages have none
     * @param meanBytes of a message's payload and headers
     */
    record Content(List<byte[]> payloads, List<String> keys, int meanBytes) {
        public Content(List<byte[]> payloads, List<String> keys) {
            this(payloads, keys, payloads.get(0).length);
        }
    }

    /** A batch is sent when it has {@code maxMessages}, or when its first has waited for {@code linger}. */
    record Batching(int maxMessages, Duration linger) {}
}
