package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.SmcSocket;
import io.openmessaging.benchmark.smc.SmcChannels;
import io.openmessaging.benchmark.spi.Timeouts;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Connects to each broker as a run's clients would, and asks the kernel what came of it. */
final class TestConnections {
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(8));

    private TestConnections() {}

    static List<Connection> make(
            KernelNetwork kernel, List<InetSocketAddress> brokers, Transport asked, ProtocolFamily family)
            throws IOException {
        List<Connection> connections = new ArrayList<>();
        for (InetSocketAddress broker : brokers) {
            try (SocketChannel channel = asked == Transport.TCP
                    ? SocketChannel.open()
                    : SmcChannels.convert(SocketChannel.open(family), family)) {
                connect(channel, broker);
                int port = channel.socket().getLocalPort();
                Set<Long> own = kernel.ownSockets();
                Optional<SmcSocket> socket = kernel.smcSockets().stream()
                        .filter(smc -> own.contains(smc.inode())
                                && smc.local().getPort() == port
                                && smc.peer().getPort() == broker.getPort())
                        .findFirst();
                connections.add(Connection.of(Connection.Origin.OWN, broker, socket));
            }
        }
        return connections;
    }

    private static void connect(SocketChannel channel, InetSocketAddress broker) throws IOException {
        try {
            channel.socket().connect(broker, (int) LIMIT.toMillis());
        } catch (UnsupportedAddressTypeException e) {
            throw new IOException(
                    "a broker advertises the IPv6 address " + BrokerPorts.format(broker)
                            + ", and bootstrap.servers is IPv4; use one IP version for both",
                    e);
        } catch (IOException e) {
            throw new IOException(
                    "no test connection to " + BrokerPorts.format(broker) + " (" + e.getMessage()
                            + "); if TCP gets through, check the RDMA path and read dmesg on both hosts",
                    e);
        }
    }
}
