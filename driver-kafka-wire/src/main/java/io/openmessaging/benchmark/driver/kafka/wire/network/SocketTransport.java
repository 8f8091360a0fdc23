package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Carries requests and responses over a connected socket, and never blocks. */
interface SocketTransport {
    /** Goes on with TLS's and SASL's handshakes, and returns whether they are over. */
    boolean handshake() throws IOException;

    /** Starts or goes on with a request, and returns whether all of it has gone. If not, the socket's key will be selected. */
    boolean write(RequestBytes request) throws IOException;

    /** Hands over each whole response that has come, without its size. The bytes are valid only during that call. */
    void read(Consumer<ByteBuffer> responses) throws IOException;

    void close() throws IOException;
}
