package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A request with its size, in pieces that are sent from where they lie. */
public final class RequestBytes {
    private final ByteBuffer[] pieces;
    private final @Nullable FilePlace[] places;
    private int added;
    private int written;
    private long size;

    /** Where mapped bytes begin in their file. */
    public record FilePlace(FileChannel file, long offset) {}

    public RequestBytes(int pieceCount) {
        pieces = new ByteBuffer[pieceCount];
        places = new FilePlace[pieceCount];
    }

    /** With a place, the kernel lends the file's pages to the socket, and reads them until the broker has them all. */
    public RequestBytes add(ByteBuffer piece, @Nullable FilePlace place) {
        pieces[added] = piece;
        places[added++] = place;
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
        while (written < pieces.length) {
            FilePlace place = places[written];
            int end = written + 1;
            if (place == null) {
                while (end < pieces.length && places[end] == null) {
                    end++;
                }
                socket.write(pieces, written, end - written);
            } else {
                ByteBuffer piece = pieces[written];
                long sent = place.file().transferTo(place.offset() + piece.position(), piece.remaining(), socket);
                piece.position(piece.position() + (int) sent);
            }
            if (pieces[end - 1].hasRemaining()) {
                return false;
            }
            written = end;
        }
        return true;
    }
}
