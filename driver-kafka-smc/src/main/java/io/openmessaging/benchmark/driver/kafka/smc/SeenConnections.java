package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.Mode;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.SmcSocket;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.TcpSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every connection to a broker that any sample has seen. It starts from the TCP table, since a plain socket is simply
 * absent from the SMC one.
 */
final class SeenConnections {
    private final Set<Integer> brokerPorts;
    private final boolean wholeHost;
    private final Map<TcpSocket, Connection> seen = new LinkedHashMap<>();
    private final Set<TcpSocket> otherFallbacks = new HashSet<>();
    private Set<TcpSocket> lastPlain = Set.of();
    private @Nullable Set<TcpSocket> first;

    /** With {@code wholeHost}, the brokers' own connections count too, and not only this process's. */
    SeenConnections(Set<Integer> brokerPorts, boolean wholeHost) {
        this.brokerPorts = brokerPorts;
        this.wholeHost = wholeHost;
    }

    void sample(KernelNetwork kernel) throws IOException {
        List<TcpSocket> table = kernel.tcpSockets();
        Map<List<Integer>, List<SmcSocket>> smcByPorts = kernel.smcSockets().stream()
                .collect(Collectors.groupingBy(socket -> ports(socket.local(), socket.peer())));
        Set<Long> own = kernel.ownSockets();
        Set<List<InetSocketAddress>> ends = table.stream()
                .map(socket -> List.of(socket.local(), socket.peer()))
                .collect(Collectors.toSet());
        Set<TcpSocket> plain = new HashSet<>();
        for (TcpSocket tcp : table) {
            Optional<SmcSocket> smc = match(tcp, smcByPorts.getOrDefault(ports(tcp.local(), tcp.peer()), List.of()));
            boolean ours = own.contains(smc.map(SmcSocket::inode).orElse(tcp.inode()));
            Optional<Connection.Origin> origin = origin(tcp, ours, ends.contains(List.of(tcp.peer(), tcp.local())));
            if (origin.isEmpty()) {
                smc.filter(socket -> socket.mode() == Mode.FALLBACK).ifPresent(unused -> otherFallbacks.add(tcp));
            } else if (smc.isPresent() || ours || lastPlain.contains(tcp)) {
                seen.merge(tcp, Connection.of(origin.get(), tcp.peer(), smc), SeenConnections::betterKnown);
            } else if (tcp.inode() != 0) {
                // Another program's SMC socket looks plain for a moment as it opens and closes, so wait for a second
                // look.
                plain.add(tcp);
            }
        }
        lastPlain = plain;
        if (first == null) {
            first = Set.copyOf(table);
        }
    }

    /** Both ends of those on this host. Sockets that were only ever seen opening or closing are left out. */
    List<Connection> connections() {
        return seen.values().stream()
                .filter(connection -> connection.mode() != Mode.NOT_CONNECTED)
                .toList();
    }

    /** How many fallbacks since the first sample belong to sockets that a sample saw, Kafka's or not. */
    long fallbacksSeen() {
        Set<TcpSocket> older = Objects.requireNonNullElse(first, Set.of());
        Stream<TcpSocket> kafka = seen.entrySet().stream()
                .filter(entry -> entry.getValue().mode() == Mode.FALLBACK)
                .map(Map.Entry::getKey);
        return Stream.concat(kafka, otherFallbacks.stream())
                .filter(socket -> !older.contains(socket))
                .count();
    }

    private Optional<Connection.Origin> origin(TcpSocket tcp, boolean ours, boolean otherEndIsHere) {
        if (brokerPorts.contains(tcp.peer().getPort()) && (ours || wholeHost)) {
            return Optional.of(ours ? Connection.Origin.OWN : Connection.Origin.LOCAL);
        }
        if (wholeHost && brokerPorts.contains(tcp.local().getPort())) {
            return Optional.of(otherEndIsHere ? Connection.Origin.SECOND_END : Connection.Origin.REMOTE);
        }
        return Optional.empty();
    }

    /** Sockets that were opened as IPPROTO_SMC show no addresses. */
    private static Optional<SmcSocket> match(TcpSocket tcp, List<SmcSocket> samePorts) {
        return samePorts.stream()
                .filter(smc ->
                        smc.peer().equals(tcp.peer()) || smc.peer().getAddress().isAnyLocalAddress())
                .findFirst();
    }

    /** A connection keeps its mode for life, so a look that found the mode beats one that did not. */
    private static Connection betterKnown(Connection before, Connection now) {
        return certainty(now.mode()) > certainty(before.mode()) ? now : before;
    }

    private static int certainty(Mode mode) {
        return switch (mode) {
            case TCP -> 0;
            case NOT_CONNECTED -> 1;
            case UNKNOWN -> 2;
            case SMC_R, SMC_D -> 3;
            case FALLBACK -> 4;
        };
    }

    private static List<Integer> ports(InetSocketAddress local, InetSocketAddress peer) {
        return List.of(local.getPort(), peer.getPort());
    }
}
