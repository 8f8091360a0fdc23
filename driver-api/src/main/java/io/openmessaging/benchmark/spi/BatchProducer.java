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
    /** Called once, before the other methods here. */
    Batching prepare(Content content);

    /**
     * Waits until a batch of this size would not have to queue. Meanwhile more messages fall due, so batches grow
     * under back-pressure.
     *
     * @return false when the limit passed first
     */
    boolean awaitRoom(int messages, long limitNanos) throws InterruptedException;

    /** Takes a batch without blocking, and later reports each of its messages once. If it throws, it took none. */
    void send(OutgoingBatch batch);

    /**
     * What the messages are made of. Nothing in it may be changed.
     *
     * @param payloads all of one size; a message is any of them, with its stamp written over it. Use as many as
     *     memory allows, and none twice in a batch while others are left.
     * @param keys all of one length in UTF-8; empty when messages have none
     */
    record Content(List<byte[]> payloads, List<String> keys) {}

    /** A batch is sent when it has {@code maxMessages}, or when its first has waited for {@code linger}. */
    record Batching(int maxMessages, Duration linger) {}
}
