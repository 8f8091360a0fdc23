package io.openmessaging.benchmark.spi;

import java.nio.ByteBuffer;

/** A cursor over messages of one partition that arrived together. It starts before the first. */
public interface IncomingBatch {
    int partition();

    /** Holds every payload. It is read by absolute position, and only during the callback. */
    ByteBuffer bytes();

    /** Moves to the next message, if there is one. */
    boolean next();

    /** Where the message's payload begins in {@link #bytes}. */
    int position();

    int size();

    long offset();

    /** The publish time, in epoch milliseconds. */
    long timestamp();

    /** Hands over the remaining messages singly. */
    default void passOneByOne(PartitionedCallback callback) {
        while (next()) {
            callback.messageReceived(bytes().slice(position(), size()), timestamp(), partition(), offset());
        }
    }
}
