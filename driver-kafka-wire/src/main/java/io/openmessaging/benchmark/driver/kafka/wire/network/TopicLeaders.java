package io.openmessaging.benchmark.driver.kafka.wire.network;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Where one topic's partitions are, as last heard. Thread-safe. */
public final class TopicLeaders {
    private static final long ASK_AGAIN_MILLIS = 50;

    private final String name;
    private final Runnable refresh;
    private final Set<ClientConnections> waiting = ConcurrentHashMap.newKeySet();

    /** Those that the latest metadata woke, since a refusal is told after it. Only for the metadata's thread. */
    private List<ClientConnections> told = List.of();

    private volatile List<Metadata.LeaderAndEpoch> leaders = List.of();
    private volatile Cluster cluster = Cluster.empty();
    private volatile Uuid id = Uuid.ZERO_UUID;
    private @Nullable KafkaException refusal;

    TopicLeaders(String name, Runnable refresh) {
        this.name = name;
        this.refresh = refresh;
    }

    public String name() {
        return name;
    }

    /** Zero where the brokers have none. */
    public Uuid id() {
        return id;
    }

    /** As of when the topic was first seen. */
    public int partitions() {
        return leaders.size();
    }

    public @Nullable Node leader(int partition) {
        return leaders.get(partition).leader.orElse(null);
    }

    public Optional<Integer> leaderEpoch(int partition) {
        return leaders.get(partition).epoch;
    }

    /** Null unless that broker has a copy of the partition, and is up. */
    public @Nullable Node replica(int partition, int broker) {
        return cluster.nodeIfOnline(new TopicPartition(name, partition), broker).orElse(null);
    }

    /** How many brokers lead a partition. */
    public long brokers() {
        return leaders.stream()
                .flatMap(leader -> leader.leader.stream())
                .distinct()
                .count();
    }

    @Nullable
    String clusterId() {
        return cluster.clusterResource().clusterId();
    }

    synchronized void awaitPartitions() {
        refusal = null;
        try {
            while (leaders.isEmpty()) {
                if (refusal != null) {
                    throw refusal;
                }
                refresh.run();
                wait(ASK_AGAIN_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchmarkException("Interrupted while finding the leaders of " + name);
        }
    }

    void refreshFor(ClientConnections client) {
        if (waiting.add(client)) {
            refresh.run();
        }
    }

    void follow(Metadata metadata) {
        cluster = metadata.fetch();
        id = metadata.topicIds().getOrDefault(name, id);
        int count = leaders.isEmpty() ? cluster.partitionsForTopic(name).size() : leaders.size();
        leaders = IntStream.range(0, count)
                .mapToObj(partition -> metadata.currentLeader(new TopicPartition(name, partition)))
                .toList();
        synchronized (this) {
            notifyAll();
        }
        told = List.copyOf(waiting);
        told.forEach(waiting::remove);
        told.forEach(ClientConnections::wakeUp);
    }

    void refuse(KafkaException cause) {
        synchronized (this) {
            refusal = cause;
            notifyAll();
        }
        told.forEach(client -> client.refuse(cause));
        told = List.of();
        waiting.forEach(client -> client.refuse(cause));
    }
}
