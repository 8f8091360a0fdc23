package io.openmessaging.benchmark.driver.kafka.wire.network;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.requests.ApiVersionsRequest;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connections to the brokers of one topic. This object is also the client's lock: it is held whenever the
 * client is called, and whoever else touches the client or its connections takes it.
 */
public final class ClientConnections {
    private static final Logger LOG = LoggerFactory.getLogger(ClientConnections.class);

    final EventLoop loop;
    final String clientId;
    final int maxInFlight;
    private final ClientNetwork network;
    private final TopicLeaders topic;
    private final Client client;
    private final Map<Integer, BrokerConnection> connections = new ConcurrentHashMap<>(2);
    private final AtomicBoolean wakePending = new AtomicBoolean();
    private final AtomicReference<@Nullable KafkaException> refusal = new AtomicReference<>();
    private EventLoop.@Nullable Alarm alarm;
    private boolean stopped;

    /** A producer or a consumer. */
    public interface Client {
        /** Sends what can be sent. Called on the loop's thread, after anything has happened. */
        void work();

        /** The brokers refuse this client or its topic. The connections can still be used. */
        void refused(KafkaException cause);

        /** The connections are closed for good, and no request will get a reply. */
        void stopped(BenchmarkException cause);
    }

    public ClientConnections(
            ClientNetwork network,
            TopicLeaders topic,
            EventLoop loop,
            String clientId,
            int maxInFlight,
            Client client) {
        this.network = network;
        this.topic = topic;
        this.loop = loop;
        this.clientId = clientId;
        this.maxInFlight = maxInFlight;
        this.client = client;
    }

    /** For when the client is ready to be called. */
    public void start() {
        loop.add(this);
        wakeUp();
    }

    public TopicLeaders topic() {
        return topic;
    }

    public int requestTimeoutMillis() {
        return (int) TimeUnit.NANOSECONDS.toMillis(network.requestTimeoutNanos);
    }

    /** The connection if a request can go now. If not, it connects, and the client works when that may have changed. */
    public @Nullable BrokerConnection ready(Node broker, long nowNanos) {
        BrokerConnection connection = connections.get(broker.id());
        if (connection == null) {
            connection = new BrokerConnection(this, network, broker);
            connections.put(broker.id(), connection);
        }
        return !stopped && connection.ready(broker, nowNanos) ? connection : null;
    }

    /** Whether the client is sure to work again before this broker can take another request. */
    public boolean isBusy(Node broker) {
        BrokerConnection connection = connections.get(broker.id());
        return connection != null && connection.isBusy();
    }

    /** Connects to the leaders of the chosen partitions, and returns whether all are ready. */
    public boolean connect(IntPredicate partitions) {
        long now = System.nanoTime();
        boolean all = true;
        for (int partition = 0; partition < topic.partitions(); partition++) {
            if (partitions.test(partition)) {
                Node leader = topic.leader(partition);
                if (leader == null) {
                    findLeaders();
                }
                all &= leader != null && ready(leader, now) != null;
            }
        }
        return all;
    }

    /** Asks for new metadata, after the usual back-off. The client works when it has come. */
    public void findLeaders() {
        topic.refreshFor(this);
    }

    /** Makes the client work at this time, or sooner. */
    public void workAt(long nanos) {
        if (alarm == null || nanos - alarm.nanos() < 0) {
            if (loop.isCurrent()) {
                alarm = loop.replace(alarm, nanos, this);
            } else {
                wakeUp();
            }
        }
    }

    /** Makes the client work soon. Needs no lock. */
    public void wakeUp() {
        if (!wakePending.getAndSet(true)) {
            loop.wake(this);
        }
    }

    /** Needs no lock. */
    void refuse(KafkaException cause) {
        refusal.set(cause);
        wakeUp();
    }

    /** The bytes sent and received so far, by broker. Needs no lock. */
    public Map<Integer, Long> exchanged() {
        Map<Integer, Long> bytes = new HashMap<>();
        connections.forEach((broker, connection) -> bytes.put(broker, connection.exchangedBytes()));
        return bytes;
    }

    ApiVersionsRequest.Builder versionsRequest(Node broker) {
        ApiVersionsRequest.Builder request = new ApiVersionsRequest.Builder();
        String cluster = topic.clusterId();
        if (network.checksCluster && cluster != null) {
            request.setClusterId(cluster);
            request.setNodeId(broker.id());
        }
        return request;
    }

    void woken() {
        wakePending.set(false);
        guarded(() -> {
            KafkaException cause = refusal.getAndSet(null);
            if (cause != null) {
                client.refused(cause);
            }
            if (alarm == null) {
                checkTime();
            }
        });
    }

    void alarmed() {
        guarded(() -> {
            alarm = null;
            checkTime();
        });
    }

    /** No alarm is further off than a request's timeout, so that a request, on whichever thread, need set none. */
    private void checkTime() {
        long now = System.nanoTime();
        workAt(now + network.requestTimeoutNanos);
        connections.values().forEach(connection -> connection.checkTime(now));
    }

    /** One client's failure stops no other on its loop. */
    synchronized void guarded(Runnable event) {
        if (stopped) {
            return;
        }
        try {
            event.run();
            client.work();
        } catch (RuntimeException e) {
            LOG.error("{} stopped", clientId, e);
            stop(BenchmarkException.because("the client stopped", e));
        }
    }

    public synchronized void stop(BenchmarkException cause) {
        if (!stopped) {
            stopped = true;
            loop.remove(this);
            connections.values().forEach(BrokerConnection::close);
            client.stopped(cause);
            // A socket's descriptor is freed by the next selection.
            wakeUp();
        }
    }
}
