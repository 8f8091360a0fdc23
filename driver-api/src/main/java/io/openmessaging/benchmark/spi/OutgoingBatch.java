package io.openmessaging.benchmark.spi;

import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive messages of one producer, numbered from 0. A driver may send them in parts. */
public interface OutgoingBatch {
    /** {@link #stamp} leaves the rest of a payload as it is. */
    int MAX_STAMP_BYTES = 24;

    int size();

    /** Draws the next key, as an index into the content's keys. Only during {@link BatchProducer#send}. */
    int nextKey();

    /** Owed by a driver that does not give the keys to the messages in the order of their drawing, before it sends them. */
    default void reassignKey(int message, int key) {}

    /** Stamps {@code count} copies of payloads: message {@code from + i} begins at {@code positions[i]}. */
    void stamp(int from, int count, ByteBuffer target, int[] positions);

    /**
     * Makes a message whole, with its stamp, where the content has no payloads. Owed once for each, in order, during
     * {@link BatchProducer#send}. Its arrays are valid until the next call.
     */
    default Message make(int message) {
        throw new UnsupportedOperationException("these messages are copies of the content's payloads");
    }

    /** A null payload is a tombstone. */
    @SuppressWarnings("ArrayRecordComponent") // A copy would cost every message.
    record Message(byte @Nullable [] payload, List<MessageHeader> headers) {}

    /** A message's publish time in epoch milliseconds. It never falls within a batch, and spans at most the linger. */
    long timestamp(int message);

    /** Before their outcome is reported: the partition of messages from this one on, so that faults are scored by it. */
    default void sentTo(int partition, int from, boolean acknowledged) {}

    /** May be called on any thread. */
    void acknowledged(int from, int count);

    /** So many more have failed: those that are unacknowledged once all are reported. May be called on any thread. */
    void failed(int count, Throwable cause);

    /** Names the messages too, which keeps the account exact even if the run ends before the rest of the batch. */
    default void failed(int from, int count, Throwable cause) {
        failed(count, cause);
    }
}
