package io.openmessaging.benchmark.driver.kafka.move;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/**
 * Sets a move's throttles, and puts back what was there. Only the new replicas are throttled, as followers: a leader's
 * quota would also count what it sends to the replicas that are in sync.
 */
final class MoveThrottle {
    private static final String RATE = "follower.replication.throttled.rate";
    private static final String REPLICAS = "follower.replication.throttled.replicas";
    private static final Set<ConfigEntry.ConfigSource> OWN =
            Set.of(ConfigEntry.ConfigSource.DYNAMIC_BROKER_CONFIG, ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG);

    private final Admin admin;
    private final Map<ConfigResource, Optional<String>> earlier = new LinkedHashMap<>();
    private final Map<ConfigResource, Optional<String>> inForce = new HashMap<>();
    private final long bytesPerSecond;
    private Map<Integer, Long> quotas = Map.of();
    private boolean touched;

    /** Changes nothing yet. */
    MoveThrottle(Admin admin, List<ReplicaMove> moves, long bytesPerSecond) throws InterruptedException {
        this.admin = admin;
        this.bytesPerSecond = bytesPerSecond;
        List<ConfigResource> resources = Stream.concat(
                        moves.stream().map(ReplicaMove::gainer).sorted().map(MoveThrottle::broker),
                        moves.stream().map(MoveThrottle::topic))
                .distinct()
                .toList();
        Map<ConfigResource, Config> configs = MoveCalls.answer(
                "read the throttles", () -> admin.describeConfigs(resources).all());
        for (ConfigResource resource : resources) {
            Optional<ConfigEntry> entry = Optional.ofNullable(configs.get(resource))
                    .map(config -> config.get(keyOf(resource)))
                    .filter(found -> OWN.contains(found.source()));
            if (entry.isPresent() && entry.get().value() == null) {
                throw new BenchmarkException("broker " + resource.name() + " hides its " + RATE
                        + ", which could not be put back; remove that setting, or leave out 'throttle'");
            }
            earlier.put(resource, entry.map(ConfigEntry::value));
        }
        inForce.putAll(earlier);
    }

    private static ConfigResource broker(int id) {
        return new ConfigResource(ConfigResource.Type.BROKER, String.valueOf(id));
    }

    private static ConfigResource topic(ReplicaMove move) {
        return new ConfigResource(ConfigResource.Type.TOPIC, move.partition().topic());
    }

    private static String keyOf(ConfigResource resource) {
        return resource.type() == ConfigResource.Type.BROKER ? RATE : REPLICAS;
    }

    /** A replica that has caught up is no longer throttled, or its live traffic would take the others' quota. */
    void adjust(MoveProgress progress) throws InterruptedException {
        if (quotas.isEmpty()) {
            quotas = shares(bytesPerSecond, progress.remaining());
        }
        Map<ConfigResource, Optional<String>> wanted = new HashMap<>(earlier);
        progress.pending().stream()
                .collect(Collectors.groupingBy(
                        MoveThrottle::topic,
                        Collectors.mapping(
                                move -> move.partition().partition() + ":" + move.gainer(), Collectors.joining(","))))
                .forEach((topic, replicas) -> wanted.put(topic, Optional.of(replicas)));
        quotas.forEach((id, quota) -> wanted.put(broker(id), Optional.of(quota.toString())));
        wanted.entrySet().removeAll(inForce.entrySet());
        touched = true;
        set(wanted, "set the throttles");
    }

    /**
     * Kafka's quota is for each broker, and ours for the whole move. So the receivers share it by what each has to copy,
     * and finish together. The shares then stay, since a raised quota also counts for the last ten seconds, as a burst.
     */
    static Map<Integer, Long> shares(long bytesPerSecond, Map<Integer, Long> toCopy) {
        double all = toCopy.values().stream().mapToDouble(bytes -> bytes + 1).sum();
        Map<Integer, Long> shares = new HashMap<>();
        toCopy.forEach((broker, bytes) ->
                shares.put(broker, Math.max(1, Math.round(bytesPerSecond * ((bytes + 1) / all)))));
        return shares;
    }

    /** Sets all of them, since a change that was interrupted may have been made. */
    void remove() throws InterruptedException {
        if (touched) {
            set(earlier, "remove the throttles");
        }
    }

    private void set(Map<ConfigResource, Optional<String>> values, String purpose) throws InterruptedException {
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        values.forEach((resource, value) -> changes.put(
                resource,
                List.of(new AlterConfigOp(
                        new ConfigEntry(keyOf(resource), value.orElse(null)),
                        value.isPresent() ? AlterConfigOp.OpType.SET : AlterConfigOp.OpType.DELETE))));
        MoveCalls.answer(purpose, () -> admin.incrementalAlterConfigs(changes).all());
        inForce.putAll(values);
    }

    /** For the brokers only, since the topics' settings go with the topics. */
    String undoCommand(String bootstrapServers) {
        return earlier.entrySet().stream()
                .filter(entry -> entry.getKey().type() == ConfigResource.Type.BROKER)
                .map(entry -> "kafka-configs.sh --bootstrap-server '" + bootstrapServers.replace("'", "'\\''")
                        + "' --alter --entity-type brokers --entity-name "
                        + entry.getKey().name()
                        + entry.getValue()
                                .map(rate -> " --add-config " + RATE + "=" + rate)
                                .orElse(" --delete-config " + RATE))
                .collect(Collectors.joining("; "));
    }
}
