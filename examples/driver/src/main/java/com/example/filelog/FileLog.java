package com.example.filelog;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.ObjLongConsumer;

/** The system under test, in the place of your client library: a file of messages, each after its size and time. */
final class FileLog implements Closeable {
    static final int MAX_SIZE = 1 << 20;
    private static final int HEADER = Integer.BYTES + Long.BYTES;

    private final Path path = Files.createTempFile("file-log-", ".bin");
    private final RandomAccessFile file;
    private final Map<String, Cursor> cursors = new ConcurrentHashMap<>();
    private long end;

    FileLog(boolean sync) throws IOException {
        file = new RandomAccessFile(path.toFile(), sync ? "rwd" : "rw");
    }

    synchronized void append(byte[] payload) throws IOException {
        if (payload.length > MAX_SIZE) {
            throw new IOException("A message may have at most " + MAX_SIZE + " bytes");
        }
        ByteBuffer entry = ByteBuffer.allocate(HEADER + payload.length);
        entry.putInt(payload.length).putLong(System.currentTimeMillis()).put(payload);
        file.seek(end);
        file.write(entry.array());
        end += entry.capacity();
        notifyAll();
    }

    Cursor cursor(String subscription) {
        return cursors.computeIfAbsent(subscription, unused -> new Cursor());
    }

    /** Waits until the file reaches that far. */
    private synchronized byte[] read(long position, int size) throws IOException, InterruptedException {
        while (position + size > end) {
            wait();
        }
        byte[] bytes = new byte[size];
        file.seek(position);
        file.readFully(bytes);
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
        Files.deleteIfExists(path);
    }

    /** A subscription's place in the file. Its consumers take turns, which keeps the order. */
    final class Cursor {
        private final Semaphore turn = new Semaphore(1);
        private long position;

        void next(ObjLongConsumer<byte[]> receiver) throws IOException, InterruptedException {
            turn.acquire();
            try {
                ByteBuffer header = ByteBuffer.wrap(read(position, HEADER));
                byte[] payload = read(position + HEADER, header.getInt());
                position += HEADER + payload.length;
                receiver.accept(payload, header.getLong());
            } finally {
                turn.release();
            }
        }
    }
}
