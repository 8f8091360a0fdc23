package io.openmessaging.benchmark.driver;

import java.nio.ByteBuffer;

/** Takes each received message, on any thread. It may block while the benchmark builds a backlog. */
public interface ConsumerCallback {
    /** The timestamp is when the message was published, in milliseconds since the epoch. */
    void messageReceived(byte[] payload, long publishTimestamp);

    /** The message is the buffer's remaining bytes. The buffer is neither changed nor kept. */
    void messageReceived(ByteBuffer payload, long publishTimestamp);
}
