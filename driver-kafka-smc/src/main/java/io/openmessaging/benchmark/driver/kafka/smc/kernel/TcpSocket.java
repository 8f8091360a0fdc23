package io.openmessaging.benchmark.driver.kafka.smc.kernel;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** One established TCP connection. Each SMC connection has one too, for its handshake, under another inode. */
public record TcpSocket(InetSocketAddress local, InetSocketAddress peer, long inode) {
    private static final String ESTABLISHED = "01";

    /** Reads the lines of {@code /proc/net/tcp} or {@code tcp6}. */
    static List<TcpSocket> parse(List<String> lines) throws IOException {
        List<TcpSocket> sockets = new ArrayList<>();
        for (String line : lines.subList(Math.min(1, lines.size()), lines.size())) {
            String[] fields = line.strip().split(" +");
            try {
                if (fields[3].equals(ESTABLISHED)) {
                    sockets.add(new TcpSocket(end(fields[1]), end(fields[2]), Long.parseLong(fields[9])));
                }
            } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
                throw new IOException("the kernel's TCP table has a line that cannot be read: " + line.strip(), e);
            }
        }
        return sockets;
    }

    /** The address is printed as 32-bit words in the host's byte order. */
    private static InetSocketAddress end(String field) throws IOException {
        String[] parts = field.split(":");
        ByteBuffer address = ByteBuffer.allocate(parts[0].length() / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at + 8 <= parts[0].length(); at += 8) {
            address.putInt(Integer.parseUnsignedInt(parts[0], at, at + 8, 16));
        }
        return new InetSocketAddress(InetAddress.getByAddress(address.array()), Integer.parseInt(parts[1], 16));
    }
}
