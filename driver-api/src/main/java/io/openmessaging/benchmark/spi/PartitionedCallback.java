package io.openmessaging.benchmark.spi;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import java.nio.ByteBuffer;

/** The engine's callbacks implement this too. A driver that calls it gets the order of each partition checked. */
public interface PartitionedCallback extends ConsumerCallback {
    /**
     * As {@link #messageReceived(ByteBuffer, long)}. One partition's messages must come one at a time.
     *
     * @param offset the message's place in its partition, which tells a redelivery from a reordering
     */
    void messageReceived(ByteBuffer payload, long publishTimestamp, int partition, long offset);
}
