package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * One socket in the kernel's SMC table.
 *
 * @param inode the number in the {@code socket:[N]} link of the process that holds it
 * @param device the RDMA device, or empty
 * @param sendBytes the size of the SMC send buffer, or 0; likewise {@code receiveBytes}
 */
public record SmcSocket(
        Mode mode,
        InetSocketAddress local,
        InetSocketAddress peer,
        long inode,
        Fallback fallback,
        String device,
        int sendBytes,
        int receiveBytes) {
    private static final int BY_FAMILY = 20;
    private static final int FIXED_BYTES = 64;
    private static final int CONNECTION = 1;
    private static final int RDMA_LINK = 2;
    private static final int SHARED_MEMORY = 4;
    private static final int FALLBACK = 5;

    static List<SmcSocket> dump(Netlink netlink) throws IOException {
        byte[] query = new byte[52];
        query[0] = 43; // AF_SMC
        query[3] = 1 << (CONNECTION - 1) | 1 << (RDMA_LINK - 1) | 1 << (SHARED_MEMORY - 1);
        List<byte[]> reply = netlink.ask(Netlink.SOCK_DIAG, Messages.request(BY_FAMILY, Messages.DUMP, query));
        List<SmcSocket> sockets = new ArrayList<>();
        for (ByteBuffer body :
                Messages.bodies(reply, BY_FAMILY, "the smc_diag module is not loaded; run: modprobe smc_diag")) {
            sockets.add(decode(body));
        }
        return sockets;
    }

    /** Reads a {@code struct smc_diag_msg} and its attributes. */
    private static SmcSocket decode(ByteBuffer body) throws IOException {
        Attributes attributes = new Attributes(body, FIXED_BYTES);
        ByteBuffer reasons = Messages.part(attributes.value(FALLBACK), 0, 8);
        ByteBuffer buffers =
                attributes.has(CONNECTION) ? Messages.part(attributes.value(CONNECTION), 4, 8) : ByteBuffer.allocate(8);
        return new SmcSocket(
                mode(body.get(1), body.get(2), attributes),
                end(body, 8, 4),
                end(body, 24, 6),
                body.getLong(56),
                new Fallback(reasons.getInt(0), reasons.getInt(4)),
                attributes.has(RDMA_LINK) ? Attributes.text(Messages.part(attributes.value(RDMA_LINK), 1, 64)) : "",
                buffers.getInt(0),
                buffers.getInt(4));
    }

    private static Mode mode(int state, int mode, Attributes attributes) {
        // Before the state, since a fallback can be connected and still in its initial state.
        if (mode == 1) {
            return Mode.FALLBACK;
        }
        if (state == 2 || state == 7 || state == 10 || (state >= 20 && state <= 27)) {
            return Mode.NOT_CONNECTED;
        }
        if (state == 1 && mode == 0 && attributes.has(RDMA_LINK)) {
            return Mode.SMC_R;
        }
        return state == 1 && mode == 2 && attributes.has(SHARED_MEMORY) ? Mode.SMC_D : Mode.UNKNOWN;
    }

    private static InetSocketAddress end(ByteBuffer body, int addressAt, int portAt) throws IOException {
        // The message does not name the IP version.
        boolean ipv4 = body.getInt(addressAt + 4) == 0 && body.getLong(addressAt + 8) == 0;
        byte[] address = new byte[ipv4 ? 4 : 16];
        body.get(addressAt, address);
        int port =
                Short.toUnsignedInt(body.duplicate().order(ByteOrder.BIG_ENDIAN).getShort(portAt));
        return new InetSocketAddress(InetAddress.getByAddress(address), port);
    }
}
