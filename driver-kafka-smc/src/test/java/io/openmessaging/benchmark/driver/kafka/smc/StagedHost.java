package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Captures;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.Netlink;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.SmcSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A /proc in a folder and a netlink that replays captures, which together make a host in any state. */
final class StagedHost {
    /** Added to an SMC socket's inode to give that of the TCP socket under it. */
    private static final long INNER = 100_000;

    private final Path proc;
    private final Netlink generic = Captures.generic("genl-smcr");
    private final List<String> tcp = new ArrayList<>();
    List<byte[]> reply = Captures.datagrams("empty");
    long smcBytes;
    int fallbacks;

    StagedHost(Path proc) throws IOException {
        this.proc = proc;
        for (String folder : List.of("net", "self/fd", "sys/net/smc", "sys/kernel")) {
            Files.createDirectories(proc.resolve(folder));
        }
        Files.writeString(proc.resolve("net/protocols"), "protocol size\nSMC6 1648\nSMC 1648\n");
        Files.writeString(proc.resolve("sys/net/smc/wmem"), "65536\n");
        Files.writeString(proc.resolve("sys/kernel/hostname"), "h1\n");
        closeAll();
    }

    KernelNetwork kernel() {
        return new KernelNetwork(
                (protocol, request) -> protocol == Netlink.SOCK_DIAG ? reply : counters(request), proc);
    }

    /** Gives the host the captured sockets, of which this process holds those that lead to the port. */
    void show(String capture, int ownPeerPort) throws IOException {
        reply = Captures.datagrams(capture);
        for (SmcSocket socket : Captures.sockets(capture)) {
            if (socket.peer().getPort() != 0) {
                connect(socket.local().getPort(), socket.peer(), socket.inode() + INNER);
            }
            if (socket.peer().getPort() == ownPeerPort) {
                hold(socket.inode());
            }
        }
    }

    void connect(int localPort, InetSocketAddress peer, long inode) throws IOException {
        String address = peer.getAddress().getAddress().length == 4 ? "0100007F" : "0".repeat(24) + "01000000";
        tcp.add("   0: %s:%04X %s:%04X 01 00000000:00000000 00:00000000 00000000     0        0 %d 1"
                .formatted(address, localPort, address, peer.getPort(), inode));
        Files.write(proc.resolve("net/tcp"), tcp);
    }

    void hold(long inode) throws IOException {
        Files.createSymbolicLink(proc.resolve("self/fd/" + inode), Path.of("socket:[" + inode + "]"));
    }

    void closeAll() throws IOException {
        reply = Captures.datagrams("empty");
        tcp.clear();
        tcp.add("  sl  local_address rem_address   st");
        Files.write(proc.resolve("net/tcp"), tcp);
    }

    /** The captured counters, with this host's bytes sent in both modes, and its count of client fallbacks. */
    private List<byte[]> counters(byte[] request) throws IOException {
        return generic.ask(Netlink.GENERIC, request).stream()
                .map(HexFormat.of()::formatHex)
                .map(hex ->
                        request[16] == 7 ? hex.replaceAll("0c001100.{16}", "0c001100" + littleEndian(smcBytes)) : hex)
                .map(hex -> request[16] == 8
                        ? hex.replace("0c0003000a00000000000000", "0c000300" + littleEndian(10 + fallbacks))
                                .replace(
                                        "00000303060005000900",
                                        "0000030306000500"
                                                + littleEndian(9 + fallbacks).substring(0, 4))
                        : hex)
                .map(HexFormat.of()::parseHex)
                .toList();
    }

    private static String littleEndian(long value) {
        return HexFormat.of().toHexDigits(Long.reverseBytes(value));
    }
}
