package io.openmessaging.benchmark.driver.kafka.watch;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.cluster.NetworkClients;
import io.openmessaging.benchmark.driver.kafka.version.KafkaSeries;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.ApiVersionsRequest;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/**
 * Pings each broker on a connection of its own, and asks one for the run's partitions. An admin client would choose
 * whom to ask and wait for a paused broker, and could not see a restart that is over before the cluster notices it.
 */
final class BrokerPoller implements AutoCloseable {

    private static final long PERIOD_MILLIS = 250L * Timeouts.factor();
    /** Many partitions are asked for less often. */
    private static final int PARTITIONS_A_MILLISECOND = 4;

    private static final int POLL_MILLIS = 100;
    private static final Duration LOOK_LIMIT = Timeouts.scaled(Duration.ofSeconds(5));

    private final List<String> topics;
    private final ClusterChanges changes;
    private final Metrics metrics = new Metrics();
    private final NetworkClient client;
    private final Map<Integer, Node> nodes = new HashMap<>();
    private final Map<Integer, BrokerLink> links = new TreeMap<>();
    private final Thread thread = Background.daemon("kafka-watch-brokers", this::run);
    private Set<Integer> listed = Set.of();
    /** The broker that describes the partitions. It stays the same while it answers, since brokers differ briefly. */
    private int source = -1;

    private long describedAt = Long.MIN_VALUE / 2;
    private long descriptionOf = Long.MIN_VALUE;
    private boolean pingIsNext;
    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;

    BrokerPoller(
            Map<String, String> properties,
            Collection<Node> brokers,
            List<String> topics,
            Consumer<SystemEvent> events) {
        this.topics = topics;
        changes = new ClusterChanges(events);
        Map<String, String> eager = new HashMap<>(properties);
        eager.put("reconnect.backoff.ms", "100");
        eager.put("reconnect.backoff.max.ms", "500");
        client = KafkaClients.create(
                "connection",
                eager,
                config -> NetworkClients.create(new AdminClientConfig(config), metrics, "brokerlab-watch"));
        list(brokers);
    }

    void start() {
        thread.start();
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    private void run() {
        try (metrics;
                client) {
            while (!closed) {
                ask();
                read(client.poll(POLL_MILLIS, Time.SYSTEM.milliseconds()));
                // What came while this thread was held up.
                read(client.poll(0, Time.SYSTEM.milliseconds()));
                judge();
            }
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    private synchronized void ask() {
        long now = now();
        if (!canDescribe(source, now)) {
            source = links.keySet().stream()
                    .filter(id -> canDescribe(id, now))
                    .findFirst()
                    .orElse(source);
        }
        long period = Math.max(PERIOD_MILLIS, changes.partitionCount() / PARTITIONS_A_MILLISECOND);
        links.forEach((id, link) -> {
            Node node = Objects.requireNonNull(nodes.get(id));
            if (link.isDue(now, PERIOD_MILLIS)
                    && client.ready(node, Time.SYSTEM.milliseconds())
                    && !client.hasInFlightRequests(node.idString())) {
                // One at a time, and in turns.
                if (id == source && now - describedAt >= period && !pingIsNext) {
                    describedAt = now;
                    send(node, new MetadataRequest.Builder(topics, false));
                    pingIsNext = true;
                } else {
                    link.asked(now);
                    send(node, new ApiVersionsRequest.Builder());
                    pingIsNext &= id != source;
                }
            }
        });
    }

    private boolean canDescribe(int id, long now) {
        BrokerLink link = links.get(id);
        // One that is no longer listed is shutting down, unless no other answers.
        return link != null
                && link.answers()
                && link.waited(now) < 2 * PERIOD_MILLIS
                && (listed.contains(id) || changes.servers().isEmpty());
    }

    private void send(Node node, AbstractRequest.Builder<?> request) {
        long time = Time.SYSTEM.milliseconds();
        client.send(client.newClientRequest(node.idString(), request, time, true), time);
    }

    private synchronized void read(List<ClientResponse> replies) {
        for (ClientResponse reply : replies) {
            int id = Integer.parseInt(reply.destination());
            if (reply.responseBody() instanceof ApiVersionsResponse versions) {
                Objects.requireNonNull(links.get(id)).answered(release(versions));
            } else if (reply.responseBody() instanceof MetadataResponse cluster && id == source) {
                descriptionOf = describedAt;
                list(cluster.brokers());
                cluster.topicMetadata()
                        .forEach(topic -> topic.partitionMetadata()
                                .forEach(one -> changes.partition(
                                        one.topicPartition,
                                        new PartitionState(
                                                one.leaderId.orElse(-1), one.leaderEpoch.orElse(-1),
                                                Set.copyOf(one.replicaIds), Set.copyOf(one.inSyncReplicaIds)))));
            }
        }
    }

    private static String release(ApiVersionsResponse versions) {
        return Optional.ofNullable(versions.data().supportedFeatures().find("metadata.version"))
                .flatMap(feature -> KafkaSeries.ofLevel(feature.maxVersion()))
                .map(series -> "it answers as Kafka " + series)
                .orElse("it answers");
    }

    private void list(Collection<Node> brokers) {
        listed = brokers.stream().map(Node::id).collect(Collectors.toSet());
        for (Node broker : brokers) {
            Node before = nodes.put(broker.id(), broker);
            if (before != null && !(before.host().equals(broker.host()) && before.port() == broker.port())) {
                client.close(broker.idString());
            }
            links.putIfAbsent(broker.id(), new BrokerLink());
        }
    }

    private synchronized void judge() {
        long now = now();
        links.forEach((id, link) -> link.judge(now, client.connectionFailed(nodes.get(id))));
        changes.brokers(
                listed.stream().filter(id -> link(id).answers()).collect(Collectors.toSet()),
                id -> link(id).words(listed.contains(id)));
        notifyAll();
    }

    private BrokerLink link(int id) {
        return Objects.requireNonNull(links.get(id));
    }

    /** By questions that are asked after this call. It says nothing of groups. */
    synchronized SystemState look() throws InterruptedException {
        long start = now();
        describedAt = Math.min(describedAt, start - Integer.MAX_VALUE);
        Deadline deadline = new Deadline(LOOK_LIMIT);
        boolean known;
        do {
            wait(deadline.millisLeft());
            known = links.values().stream().allMatch(link -> link.isKnownSince(start, now()))
                    && (descriptionOf >= start || links.values().stream().noneMatch(BrokerLink::answers));
        } while (!known && deadline.millisLeft() > 1);
        if (failure != null) {
            throw BenchmarkException.because("The watch of the brokers has failed", failure);
        }
        List<String> servers = changes.servers();
        return servers.isEmpty()
                ? SystemState.SILENT
                : new SystemState(
                        true, servers, known && servers.size() == listed.size() && changes.replicated(), true);
    }

    @Override
    public void close() {
        closed = true;
        Background.awaitEnd(thread, Background.CLOSE_LIMIT);
    }
}
