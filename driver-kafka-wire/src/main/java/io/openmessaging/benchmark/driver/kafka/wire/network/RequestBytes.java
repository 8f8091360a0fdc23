package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A request with its size, in pieces that are sent from where they lie. */
public final class RequestBytes {
    private final ByteBuffer[] pieces;
    private int added;
    private int written;
    private long size;

    public RequestBytes(int pieceCount) {
        pieces = new ByteBuffer[pieceCount];
    }

    public RequestBytes add(ByteBuffer piece) {
        pieces[added++] = piece;
        size += piece.remaining();
        return this;
    }

    public long size() {
        return size;
    }

    public ByteBuffer[] pieces() {
        return pieces;
    }

    /** Returns whether all has gone. */
    boolean writeTo(SocketChannel socket) throws IOException {
        socket.write(pieces, written, pieces.length - written);
        while (written < pieces.length && !pieces[written].hasRemaining()) {
            written++;
        }
        return written == pieces.length;
    }
}
