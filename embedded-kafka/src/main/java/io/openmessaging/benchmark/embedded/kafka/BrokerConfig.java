package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The brokers' properties: the cluster's layout, which is fixed, and a few defaults, which users may override. */
final class BrokerConfig {
    private static final Set<String> NETWORK = Set.of(
            "listeners",
            "advertised.listeners",
            "listener.security.protocol.map",
            "inter.broker.listener.name",
            "security.inter.broker.protocol",
            "controller.listener.names",
            "controller.quorum.voters",
            "controller.quorum.bootstrap.servers");
    private static final Set<String> STORAGE = Set.of("log.dir", "log.dirs", "metadata.log.dir");
    private static final Set<String> IDENTITY = Set.of("node.id", "broker.id", "process.roles");

    final ClusterRequest request;
    private final List<Integer> ports;
    private final List<Integer> addedPorts = new CopyOnWriteArrayList<>();

    /** Takes {@link #portsNeeded} ports: one for each broker, for each controller, and for each JMX server. */
    BrokerConfig(ClusterRequest request, List<Integer> ports) {
        this.request = request;
        this.ports = ports;
    }

    static int portsNeeded(ClusterRequest request) {
        return request.brokers() * (request.jmxPassword().isPresent() ? 2 : 1) + controllers(request.brokers());
    }

    /** Three where there is room, so that the cluster outlives any one broker. */
    private static int controllers(int brokers) {
        return brokers >= 3 ? 3 : 1;
    }

    boolean isOnlyController(int id) {
        return id == 1 && controllers(request.brokers()) == 1;
    }

    static void refuseReserved(Map<String, String> overrides) {
        for (String name : overrides.keySet()) {
            if (NETWORK.contains(name)) {
                throw refusal(
                        name,
                        "embedded brokers listen in plain text on free loopback ports only; remove it, or run your own cluster");
            }
            if (STORAGE.contains(name)) {
                throw refusal(
                        name,
                        "embedded brokers keep their data in folders that are deleted after the run; choose where with embedded.logDirs");
            }
            if (IDENTITY.contains(name)) {
                throw refusal(name, "each embedded broker gets its own; remove it");
            }
        }
    }

    private static BenchmarkException refusal(String name, String reason) {
        return new BenchmarkException("embedded.brokerConfig cannot set " + name + ": " + reason);
    }

    /** Where clients reach a broker. Ids count from 1. */
    private String address(int id) {
        return FreePorts.HOST + ":" + port(id);
    }

    int port(int id) {
        return id <= request.brokers() ? ports.get(id - 1) : addedPorts.get(id - request.brokers() - 1);
    }

    /** Gives the next id a port. The others' may look free while they are down. */
    void addBroker() {
        addedPorts.add(Stream.generate(() -> FreePorts.find(1).get(0))
                .filter(port -> !ports.contains(port) && !addedPorts.contains(port))
                .findFirst()
                .orElseThrow());
    }

    int jmxPort(int id) {
        return ports.get(request.brokers() + controllers(request.brokers()) + id - 1);
    }

    Properties forBroker(int id, List<Path> logDirs) {
        int controllers = controllers(request.brokers());
        boolean controller = id <= controllers;
        Properties config = defaults();
        config.putAll(request.brokerDefaults());
        config.putAll(request.brokerConfig());
        config.setProperty("node.id", String.valueOf(id));
        if (!request.racks().isEmpty()) {
            config.setProperty(
                    "broker.rack",
                    request.racks().get((id - 1) % request.racks().size()));
        }
        config.setProperty("process.roles", controller ? "broker,controller" : "broker");
        config.setProperty(
                "listeners",
                "PLAINTEXT://" + address(id) + (controller ? ",CONTROLLER://" + controllerAddress(id) : ""));
        config.setProperty("advertised.listeners", "PLAINTEXT://" + address(id));
        config.setProperty("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
        config.setProperty("controller.listener.names", "CONTROLLER");
        config.setProperty(
                "controller.quorum.voters",
                IntStream.rangeClosed(1, controllers)
                        .mapToObj(voter -> voter + "@" + controllerAddress(voter))
                        .collect(Collectors.joining(",")));
        config.setProperty("log.dirs", logDirs.stream().map(Path::toString).collect(Collectors.joining(",")));
        return config;
    }

    private String controllerAddress(int id) {
        return FreePorts.HOST + ":" + ports.get(request.brokers() + id - 1);
    }

    /** These shorten start-up and fit small clusters. None touches the path that messages take. */
    private Properties defaults() {
        int replicas = Math.min(request.brokers(), 3);
        Properties config = new Properties();
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            config.setProperty(topic + ".num.partitions", "3");
            config.setProperty(topic + ".replication.factor", String.valueOf(replicas));
        }
        config.setProperty("transaction.state.log.min.isr", String.valueOf(Math.max(1, replicas - 1)));
        config.setProperty("share.coordinator.state.topic.min.isr", String.valueOf(Math.max(1, replicas - 1)));
        config.setProperty("group.initial.rebalance.delay.ms", "0");
        config.setProperty("broker.heartbeat.interval.ms", "500");
        config.setProperty("controller.quorum.election.timeout.ms", "500");
        config.setProperty("log.cleaner.dedupe.buffer.size", String.valueOf(8 << 20));
        // So that one run's topics leave the disk before the next is measured.
        config.setProperty("log.initial.task.delay.ms", "0");
        config.setProperty("log.segment.delete.delay.ms", "300");
        if (Timeouts.factor() > 1) {
            // Slow brokers would take each other for dead.
            Map.of(
                            "broker.session.timeout.ms", 9_000,
                            "initial.broker.registration.timeout.ms", 60_000,
                            "controller.quorum.fetch.timeout.ms", 2_000,
                            "controller.quorum.request.timeout.ms", 2_000,
                            "replica.lag.time.max.ms", 30_000)
                    .forEach((name, millis) -> config.setProperty(name, String.valueOf(millis * Timeouts.factor())));
            // Idle work that keeps to the clock would take all of a slow CPU.
            config.setProperty("metadata.max.idle.interval.ms", "0");
            config.setProperty("broker.heartbeat.interval.ms", "5000");
            config.setProperty("controller.quorum.election.timeout.ms", "5000");
        }
        return config;
    }
}
