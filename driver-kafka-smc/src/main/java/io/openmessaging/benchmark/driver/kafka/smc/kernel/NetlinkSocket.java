package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The real kernel, through a new socket for each question. */
final class NetlinkSocket implements Netlink {
    private static final int AF_NETLINK = 16;
    private static final int SOCK_RAW = 3;
    private static final int MSG_DONTWAIT = 0x40;
    private static final int EAGAIN = 11;
    private static final int DATAGRAM_BYTES = 64 << 10;

    @Override
    public List<byte[]> ask(int protocol, byte[] request) throws IOException {
        try {
            int socket = Libc.CALLS.socket(AF_NETLINK, SOCK_RAW, protocol);
            try {
                Libc.CALLS.send(socket, request, new NativeLong(request.length), 0);
                return drain(socket);
            } finally {
                Libc.CALLS.close(socket);
            }
        } catch (LastErrorException | LinkageError e) {
            throw new IOException("netlink cannot be used: " + e.getMessage(), e);
        }
    }

    /** The kernel queues each datagram during the call before, so there is nothing to wait for. */
    private static List<byte[]> drain(int socket) {
        List<byte[]> datagrams = new ArrayList<>();
        byte[] buffer = new byte[DATAGRAM_BYTES];
        try {
            while (true) {
                NativeLong length = Libc.CALLS.recv(socket, buffer, new NativeLong(buffer.length), MSG_DONTWAIT);
                datagrams.add(Arrays.copyOf(buffer, length.intValue()));
            }
        } catch (LastErrorException e) {
            if (e.getErrorCode() != EAGAIN) {
                throw e;
            }
            return datagrams;
        }
    }

    interface Libc extends Library {
        Libc CALLS = Native.load("c", Libc.class);

        int socket(int domain, int type, int protocol) throws LastErrorException;

        NativeLong send(int socket, byte[] bytes, NativeLong length, int flags) throws LastErrorException;

        NativeLong recv(int socket, byte[] bytes, NativeLong length, int flags) throws LastErrorException;

        int close(int descriptor);
    }
}
