package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A socket without TLS or SASL. It holds a buffer only while a response is incomplete. */
final class PlainTransport implements SocketTransport {
    /** The first bytes of a TLS record or of HTTP read as a size above this. */
    private static final int LARGEST_RESPONSE = 1 << 30;

    private final SocketChannel socket;
    private final SelectionKey key;
    private final ReceiveBuffers buffers;
    private @Nullable ByteBuffer incomplete;

    PlainTransport(SelectionKey key, ReceiveBuffers buffers) {
        this.socket = (SocketChannel) key.channel();
        this.key = key.interestOps(SelectionKey.OP_READ);
        this.buffers = buffers;
    }

    @Override
    public boolean handshake() {
        return true;
    }

    @Override
    public boolean write(RequestBytes request) throws IOException {
        boolean whole = request.writeTo(socket);
        key.interestOps(whole ? SelectionKey.OP_READ : SelectionKey.OP_READ | SelectionKey.OP_WRITE);
        return whole;
    }

    @Override
    public void read(Consumer<ByteBuffer> responses) throws IOException {
        ByteBuffer in = incomplete == null ? buffers.atLeast(0) : incomplete;
        incomplete = null;
        if (socket.read(in) < 0) {
            buffers.release(in);
            throw new EOFException("it closed the connection");
        }
        int at = 0;
        int needed = 0;
        while (in.position() - at >= Integer.BYTES) {
            int size = in.getInt(at);
            if (size < 0 || size > LARGEST_RESPONSE) {
                throw new IOException("its answer is not in Kafka's protocol");
            }
            needed = Integer.BYTES + size;
            if (in.position() - at < needed) {
                break;
            }
            responses.accept(in.slice(at + Integer.BYTES, size));
            at += needed;
        }
        if (at == in.position()) {
            buffers.release(in);
        } else if (needed > in.capacity()) {
            incomplete = buffers.atLeast(needed).put(in.flip().position(at));
        } else {
            incomplete = at == 0 ? in : in.flip().position(at).compact();
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
