package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;

/**
 * Where a cluster's data flows.
 *
 * @param addresses what the brokers advertise to clients
 * @param ports the clients' ports, and replication's if the brokers tell them
 * @param replicationKnown whether they did
 */
record BrokerPorts(List<InetSocketAddress> addresses, Set<Integer> ports, boolean replicationKnown) {
    private static final Duration CALL_LIMIT = Timeouts.scaled(Duration.ofSeconds(5));

    /** Asks through a client of its own, which is closed on return. */
    static BrokerPorts discover(Settings file) throws IOException, InterruptedException {
        Admin admin = KafkaClients.admin(new KafkaDriverFile(file).adminProperties(), CALL_LIMIT);
        try {
            Collection<Node> nodes = admin.describeCluster().nodes().get();
            List<InetSocketAddress> addresses = nodes.stream()
                    .map(node -> new InetSocketAddress(node.host(), node.port()))
                    .toList();
            Optional<List<Integer>> replication = replicationPorts(admin, nodes);
            Set<Integer> ports = new TreeSet<>(replication.orElse(List.of()));
            Stream.concat(addresses.stream(), bootstrap(file)).forEach(address -> ports.add(address.getPort()));
            return new BrokerPorts(addresses, ports, replication.isPresent());
        } catch (ExecutionException e) {
            throw new IOException("the cluster does not list its brokers (" + BenchmarkException.describe(e) + ")", e);
        } finally {
            KafkaClients.close(admin);
        }
    }

    /** IPv4, unless the file's first address has none. */
    static ProtocolFamily family(Settings file) {
        boolean ipv6 = bootstrap(file)
                .filter(address -> !address.isUnresolved())
                .limit(1)
                .anyMatch(address -> address.getAddress() instanceof Inet6Address);
        return ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
    }

    boolean anyOnThisHost() throws SocketException {
        for (InetSocketAddress broker : addresses) {
            if (!broker.isUnresolved()
                    && (broker.getAddress().isLoopbackAddress()
                            || NetworkInterface.getByInetAddress(broker.getAddress()) != null)) {
                return true;
            }
        }
        return false;
    }

    static String format(InetSocketAddress address) {
        return new BrokerAddress(address.getHostString(), address.getPort()).toString();
    }

    private static Stream<InetSocketAddress> bootstrap(Settings file) {
        return KafkaDriverFile.CLIENT_BLOCKS.stream()
                .flatMap(block -> Stream.of(file.properties(block)
                        .getOrDefault("bootstrap.servers", "")
                        .split(",")))
                .flatMap(address -> BrokerAddress.parse(address).stream())
                .map(address -> new InetSocketAddress(address.host(), address.port()));
    }

    private static Optional<List<Integer>> replicationPorts(Admin admin, Collection<Node> nodes)
            throws InterruptedException {
        List<ConfigResource> brokers = nodes.stream()
                .map(node -> new ConfigResource(ConfigResource.Type.BROKER, node.idString()))
                .toList();
        try {
            List<Integer> ports = admin.describeConfigs(brokers).all().get().values().stream()
                    .flatMap(BrokerPorts::replicationPorts)
                    .toList();
            return Optional.of(ports).filter(found -> !found.isEmpty());
        } catch (ExecutionException refused) {
            return Optional.empty();
        }
    }

    static Stream<Integer> replicationPorts(Config config) {
        Map<String, String> broker = KafkaClients.values(config);
        String name = broker.getOrDefault(
                "inter.broker.listener.name", broker.getOrDefault("security.inter.broker.protocol", "PLAINTEXT"));
        Pattern listener = Pattern.compile("(?i)" + Pattern.quote(name) + "://.*:(\\d{1,5})");
        return Stream.of("listeners", "advertised.listeners")
                .flatMap(key -> Stream.of(broker.getOrDefault(key, "").split(",")))
                .map(entry -> listener.matcher(entry.strip()))
                .filter(Matcher::matches)
                .map(entry -> Integer.parseInt(entry.group(1)));
    }
}
