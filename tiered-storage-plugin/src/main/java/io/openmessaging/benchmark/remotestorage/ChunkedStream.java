package io.openmessaging.benchmark.remotestorage;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * Part of an object, read by bounded ranges as they are needed. Kafka asks for a segment up to its end and reads about
 * one fetch of it, so one open-ended range would download many times what is used.
 */
final class ChunkedStream extends InputStream {
    private final long end;
    private final int chunkBytes;
    private final Ranges ranges;
    private long position;
    private long chunkEnd;
    private InputStream chunk = InputStream.nullInputStream();

    /** Opens the bytes from first to last, both inclusive. */
    @FunctionalInterface
    interface Ranges {
        InputStream open(long first, long last) throws IOException;
    }

    /** The end is exclusive. */
    ChunkedStream(long first, long end, int chunkBytes, Ranges ranges) {
        this.position = first;
        this.chunkEnd = first;
        this.end = end;
        this.chunkBytes = chunkBytes;
        this.ranges = ranges;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        if (position >= end) {
            return -1;
        }
        if (position == chunkEnd) {
            chunk.close();
            long next = Math.min(end, position + chunkBytes);
            chunk = ranges.open(position, next - 1);
            chunkEnd = next;
        }
        int count = chunk.read(into, offset, (int) Math.min(length, chunkEnd - position));
        if (count < 0) {
            throw new IOException("The store's reply ended " + (chunkEnd - position) + " bytes early");
        }
        position += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        position = end;
        chunk.close();
    }
}
