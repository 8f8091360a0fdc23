package io.openmessaging.benchmark.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The engine's callbacks implement this too. One partition's messages must come one call at a time. */
public interface PollCallback extends PartitionedCallback {
    /** Takes messages that a client handed over together. They arrive at one clock reading, and each is verified. A partition of -1 has no order to check. */
    void polled(int partition, Messages messages);

    /** Messages of one partition, by index. They are read only during the callback. */
    interface Messages {
        int count();

        /** From its position to its limit, which stay as they are. */
        ByteBuffer payload(int index);

        /** The value of the header {@code MessageHeader.STAMP}, or null without one. */
        default @Nullable ByteBuffer header(int index) {
            return null;
        }

        /** Whether it has no payload, as opposed to an empty one. Asked only of those whose payload is empty. */
        default boolean isTombstone(int index) {
            return true;
        }

        long offset(int index);

        /** The publish time, in epoch milliseconds. */
        long timestamp(int index);
    }
}
