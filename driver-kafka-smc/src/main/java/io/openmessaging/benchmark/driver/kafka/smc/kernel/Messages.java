package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Netlink's framing: messages with a 16-byte header, in the host's byte order, each padded to four bytes. */
final class Messages {
    static final int REQUEST = 0x1;
    static final int DUMP = 0x301;

    private static final int HEADER_BYTES = 16;
    private static final int ERROR = 2;
    private static final int DONE = 3;
    private static final int MULTIPART = 0x2;
    private static final int ENOENT = 2;

    private Messages() {}

    static byte[] request(int type, int flags, byte[] body) {
        return ByteBuffer.allocate(HEADER_BYTES + body.length)
                .order(ByteOrder.nativeOrder())
                .putInt(HEADER_BYTES + body.length)
                .putShort((short) type)
                .putShort((short) flags)
                .putInt(1)
                .putInt(0)
                .put(body)
                .array();
    }

    /**
     * The bodies of a whole reply, whose messages must all be of one type.
     *
     * @param ifMissing what it means when the kernel has nobody to answer
     */
    static List<ByteBuffer> bodies(List<byte[]> datagrams, int type, String ifMissing) throws IOException {
        List<ByteBuffer> bodies = new ArrayList<>();
        for (byte[] bytes : datagrams) {
            ByteBuffer datagram = ByteBuffer.wrap(bytes);
            for (int at = 0; at < bytes.length; ) {
                ByteBuffer header = part(datagram, at, HEADER_BYTES);
                int length = header.getInt(0);
                int found = Short.toUnsignedInt(header.getShort(4));
                ByteBuffer body = part(datagram, at + HEADER_BYTES, length - HEADER_BYTES);
                if (found == ERROR || found == DONE) {
                    int errno = -part(body, 0, Integer.BYTES).getInt(0);
                    if (errno != 0 || found == ERROR) {
                        throw new IOException(errno == ENOENT ? ifMissing : "the kernel answered with error " + errno);
                    }
                    return bodies;
                }
                if (found != type) {
                    throw new IOException("the kernel's reply has a message of the unknown type " + found);
                }
                bodies.add(body);
                if ((header.getShort(6) & MULTIPART) == 0) {
                    return bodies;
                }
                at += padded(length);
            }
        }
        throw cut();
    }

    static ByteBuffer part(ByteBuffer whole, int from, int length) throws IOException {
        if (length < 0 || length > whole.limit() - from) {
            throw cut();
        }
        return whole.slice(from, length).order(ByteOrder.nativeOrder());
    }

    static int padded(int length) {
        return (length + 3) & ~3;
    }

    private static IOException cut() {
        return new IOException("the kernel's reply is cut short");
    }
}
