package io.openmessaging.benchmark.driver.kafka.watch;

import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemEvent.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.kafka.common.TopicPartition;

/** Turns what brokers say, and whether they answer, into events. Belongs to one thread at a time. */
final class ClusterChanges {
    private final Consumer<SystemEvent> events;
    private final Map<TopicPartition, PartitionState> partitions = new HashMap<>();
    /** Where each partition was before the move that is under way, if one is. */
    private final Map<TopicPartition, Set<Integer>> homes = new HashMap<>();

    private Set<Integer> inService = Set.of();

    ClusterChanges(Consumer<SystemEvent> events) {
        this.events = events;
    }

    static String name(int broker) {
        return "broker " + broker;
    }

    /** A broker is in service while the cluster lists it and it answers. The words say why it now is, or is not. */
    void brokers(Set<Integer> now, IntFunction<String> words) {
        Set<Integer> before = inService;
        inService = new TreeSet<>(now);
        if (before.isEmpty() && !now.isEmpty()) {
            events.accept(SystemEvent.of(Kind.SYSTEM_ANSWERED));
        }
        for (int broker : before) {
            if (!now.contains(broker)) {
                events.accept(
                        SystemEvent.ofServer(Kind.SERVER_LEFT, name(broker)).saying(words.apply(broker)));
            }
        }
        for (int broker : inService) {
            if (!before.contains(broker)) {
                events.accept(
                        SystemEvent.ofServer(Kind.SERVER_JOINED, name(broker)).saying(words.apply(broker)));
            }
        }
        if (!before.isEmpty() && now.isEmpty()) {
            events.accept(SystemEvent.of(Kind.SYSTEM_SILENT));
        }
    }

    void partition(TopicPartition partition, PartitionState now) {
        PartitionState before = partitions.get(partition);
        if (before != null && now.epoch() >= 0 && now.epoch() < before.epoch()) {
            return; // From a broker that is behind the one that was asked before.
        }
        partitions.put(partition, now);
        Set<Integer> home = homes.computeIfAbsent(partition, first -> now.replicas());
        if (before == null) {
            return;
        }
        if (now.leader() != before.leader()) {
            SystemEvent moved = event(Kind.LEADER_MOVED, partition, now.leader());
            events.accept(before.leader() < 0 ? moved : moved.saying("from " + name(before.leader())));
        }
        for (int replica : now.replicas()) {
            boolean inSync = now.inSync().contains(replica);
            if (home.contains(replica) && inSync != before.inSync().contains(replica)) {
                events.accept(event(inSync ? Kind.REPLICA_CAUGHT_UP : Kind.REPLICA_FELL_BEHIND, partition, replica));
            }
        }
        // During a move, a partition has both its old replicas and its new ones.
        if (!now.replicas().equals(home)
                && (now.replicas().size() <= home.size() || now.inSync().containsAll(now.replicas()))) {
            homes.put(partition, now.replicas());
            int gained = now.replicas().stream()
                    .filter(id -> !home.contains(id))
                    .findFirst()
                    .orElse(-1);
            events.accept(event(Kind.REPLICAS_MOVED, partition, gained)
                    .saying("from brokers " + new TreeSet<>(home) + " to " + new TreeSet<>(now.replicas())));
        }
    }

    private static SystemEvent event(Kind kind, TopicPartition partition, int broker) {
        return SystemEvent.ofPartition(
                kind, partition.topic(), partition.partition(), broker < 0 ? null : name(broker));
    }

    List<String> servers() {
        return inService.stream().map(ClusterChanges::name).toList();
    }

    int partitionCount() {
        return partitions.size();
    }

    /** A dead broker counts as in sync until its session ends, so each replica must also be in service. */
    boolean replicated() {
        return partitions.values().stream()
                .allMatch(one -> one.leader() >= 0
                        && one.inSync().containsAll(one.replicas())
                        && inService.containsAll(one.replicas()));
    }
}
