package io.openmessaging.benchmark.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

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

    /** The value of the message's header {@code MessageHeader.STAMP}, or null without one. */
    default @Nullable ByteBuffer header() {
        return null;
    }

    /** Whether the message has no payload, as opposed to an empty one. */
    default boolean isTombstone() {
        return false;
    }

    /** Hands over the remaining messages singly. */
    default void passOneByOne(PartitionedCallback callback) {
        while (next()) {
            ByteBuffer payload = bytes().slice(position(), size());
            ByteBuffer header = header();
            if (header != null && callback instanceof PollCallback withHeaders) {
                record Single(IncomingBatch cursor, ByteBuffer value, ByteBuffer label)
                        implements PollCallback.Messages {
                    @Override
                    public int count() {
                        return 1;
                    }

                    @Override
                    public ByteBuffer payload(int index) {
                        return value;
                    }

                    @Override
                    public ByteBuffer header(int index) {
                        return label;
                    }

                    @Override
                    public boolean isTombstone(int index) {
                        return cursor.isTombstone();
                    }

                    @Override
                    public long offset(int index) {
                        return cursor.offset();
                    }

                    @Override
                    public long timestamp(int index) {
                        return cursor.timestamp();
                    }
                }
                withHeaders.polled(partition(), new Single(this, payload, header));
            } else {
                callback.messageReceived(payload, timestamp(), partition(), offset());
            }
        }
    }
}
