package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/**
 * One client's connections to the leaders of one topic. Kafka's own network layer does TLS, SASL, version negotiation,
 * throttling and reconnecting. All methods but {@link #wakeUp} belong to one thread.
 */
public final class LeaderConnections implements AutoCloseable {
    private static final long MAX_WAIT_MILLIS = 500;
    private static final long SET_UP_WAIT_MILLIS = 20;

    private final String topic;
    private final int requestTimeoutMillis;
    private final LogContext log;
    private final Metrics metrics = new Metrics();
    private final ReceiveBuffers buffers = new ReceiveBuffers();
    private final Metadata metadata;
    private final Selector selector;
    private final NetworkClient client;
    private final Queue<Runnable> replies = new ArrayDeque<>();
    private List<Metadata.LeaderAndEpoch> leaders = List.of();
    private Uuid topicId = Uuid.ZERO_UUID;
    private int metadataVersion = -1;
    private long waitMillis = MAX_WAIT_MILLIS;

    /** Takes a producer's or a consumer's configuration. */
    public LeaderConnections(AbstractConfig config, String topic, int maxInFlight) {
        this.topic = topic;
        String clientId = config.getString("client.id");
        List<String> servers = config.getList("bootstrap.servers");
        requestTimeoutMillis = config.getInt("request.timeout.ms");
        log = new LogContext("[Wire clientId=" + clientId + "] ");
        metadata =
                new Metadata(
                        config.getLong("retry.backoff.ms"),
                        config.getLong("retry.backoff.max.ms"),
                        config.getLong("metadata.max.age.ms"),
                        log,
                        new ClusterResourceListeners()) {
                    @Override
                    protected MetadataRequest.Builder newMetadataRequestBuilder() {
                        return new MetadataRequest.Builder(List.of(topic), false);
                    }
                };
        ClientUtils.maybeBootstrapMetadataSynchronously(config, servers, metadata);
        selector = new Selector(
                NetworkReceive.UNLIMITED,
                config.getLong("connections.max.idle.ms"),
                metrics,
                Time.SYSTEM,
                "wire",
                Map.of(),
                false,
                false,
                ClientUtils.createChannelBuilder(config, Time.SYSTEM, log),
                buffers,
                log);
        client = new NetworkClient(
                selector,
                metadata,
                clientId,
                maxInFlight,
                config.getLong("reconnect.backoff.ms"),
                config.getLong("reconnect.backoff.max.ms"),
                config.getInt("send.buffer.bytes"),
                config.getInt("receive.buffer.bytes"),
                requestTimeoutMillis,
                config.getLong("socket.connection.setup.timeout.ms"),
                config.getLong("socket.connection.setup.timeout.max.ms"),
                Time.SYSTEM,
                true,
                new ApiVersions(),
                log,
                config.getLong("metadata.recovery.rebootstrap.trigger.ms"),
                MetadataRecoveryStrategy.forName(config.getString("metadata.recovery.strategy")),
                ClientUtils.bootstrapConfiguration(config, servers),
                config.getBoolean("metadata.cluster.check.enable"));
    }

    /** Returns when the leaders of the chosen partitions are connected, so that no latency includes a handshake. */
    public void connect(IntPredicate partitions) {
        pollUntil(() -> {
            List<Optional<Node>> wanted = IntStream.range(0, partitions())
                    .filter(partitions)
                    .mapToObj(this::leader)
                    .distinct()
                    .toList();
            if (leaders.isEmpty() || wanted.contains(Optional.empty())) {
                findLeaders();
                return false;
            }
            return wanted.stream().flatMap(Optional::stream).filter(this::ready).count() == wanted.size();
        });
    }

    /** For set-up, which an interrupt ends. */
    void pollUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new BenchmarkException("Interrupted while connecting to the leaders of " + topic);
            }
            wakeWithin(SET_UP_WAIT_MILLIS);
            poll();
        }
    }

    /** As of when the topic was first seen. */
    public int partitions() {
        return leaders.size();
    }

    public Optional<Node> leader(int partition) {
        return leaders.get(partition).leader;
    }

    /** Asks for new metadata, after the usual back-off. */
    public void findLeaders() {
        metadata.requestUpdate(false);
    }

    /** Whether a request can go now. If not, it connects, and the next poll ends when that may have changed. */
    public boolean ready(Node broker) {
        long now = System.currentTimeMillis();
        boolean ready = client.ready(broker, now);
        if (!ready) {
            wakeWithin(client.pollDelayMs(broker, now));
        }
        return ready;
    }

    /** Limits the wait of the next poll. */
    public void wakeWithin(long millis) {
        waitMillis = Math.min(waitMillis, millis);
    }

    /** Ends the present or next poll. May be called on any thread. */
    public void wakeUp() {
        client.wakeup();
    }

    /**
     * Writes, waits for the network, and hands over replies.
     *
     * @throws KafkaException when the brokers refuse this client or its topic; the connections can still be used
     */
    public void poll() {
        client.poll(waitMillis, System.currentTimeMillis());
        waitMillis = MAX_WAIT_MILLIS;
        followMetadata();
        // Not in the client's own callbacks, where an exception would only be logged.
        for (Runnable reply = replies.poll(); reply != null; reply = replies.poll()) {
            reply.run();
        }
        selector.completedReceives().forEach(receive -> buffers.release(receive.payload()));
        selector.clearCompletedReceives();
        metadata.maybeThrowAnyException();
    }

    private void followMetadata() {
        if (metadata.updateVersion() != metadataVersion) {
            metadataVersion = metadata.updateVersion();
            topicId = metadata.topicIds().getOrDefault(topic, topicId);
            int count = leaders.isEmpty()
                    ? metadata.fetch().partitionsForTopic(topic).size()
                    : leaders.size();
            leaders = IntStream.range(0, count)
                    .mapToObj(partition -> metadata.currentLeader(new TopicPartition(topic, partition)))
                    .toList();
        }
    }

    /** The reply's bytes are valid only during the call. */
    void send(Node broker, AbstractRequest.Builder<?> request, boolean answered, Consumer<ClientResponse> onReply) {
        long now = System.currentTimeMillis();
        client.send(
                client.newClientRequest(
                        broker.idString(),
                        request,
                        now,
                        answered,
                        requestTimeoutMillis,
                        reply -> replies.add(() -> onReply.accept(reply))),
                now);
    }

    /** Why a request got no answer, if it did not. */
    static @Nullable KafkaException failureOf(ClientResponse reply) {
        if (reply.authenticationException() != null) {
            return reply.authenticationException();
        }
        if (reply.wasDisconnected()) {
            return new NetworkException("Broker " + reply.destination()
                    + (reply.wasTimedOut() ? " did not answer within request.timeout.ms" : " disconnected"));
        }
        return reply.versionMismatch();
    }

    Optional<Node> anyBroker() {
        return Optional.ofNullable(
                client.leastLoadedNode(System.currentTimeMillis()).node());
    }

    Optional<Integer> leaderEpoch(int partition) {
        return leaders.get(partition).epoch;
    }

    String topic() {
        return topic;
    }

    Uuid topicId() {
        return topicId;
    }

    int requestTimeoutMillis() {
        return requestTimeoutMillis;
    }

    LogContext log() {
        return log;
    }

    @Override
    public void close() {
        client.close();
        metrics.close();
    }
}
