package io.openmessaging.benchmark.spi;

import java.nio.ByteBuffer;

/** The engine's callbacks implement this too. One partition's messages must come one call at a time. */
public interface PollCallback extends PartitionedCallback {
    /** Takes messages that a client handed over together. They arrive at one clock reading, and each is verified. */
    void polled(int partition, Messages messages);

    /** Messages of one partition, by index. They are read only during the callback. */
    interface Messages {
        int count();

        /** From its position to its limit, which stay as they are. */
        ByteBuffer payload(int index);

        long offset(int index);

        /** The publish time, in epoch milliseconds. */
        long timestamp(int index);
    }
}
