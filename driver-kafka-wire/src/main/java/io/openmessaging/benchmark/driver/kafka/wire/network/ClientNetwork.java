package io.openmessaging.benchmark.driver.kafka.wire.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.network.ChannelBuilder;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.ExponentialBackoff;
import org.apache.kafka.common.utils.internals.LogContext;

/** What a worker's producers share, or its consumers: the settings of their connections, their log-in and the metadata. */
public final class ClientNetwork implements AutoCloseable {
    private static final double JITTER = 0.2;
    private static final long NEVER_NANOS = Long.MAX_VALUE / 4;

    final long requestTimeoutNanos;
    final long idleNanos;
    final boolean checksCluster;
    final boolean secure;
    private final int sendBufferBytes;
    private final int receiveBufferBytes;
    private final ExponentialBackoff reconnect;
    private final ExponentialBackoff setUp;
    private final ChannelBuilder channels;
    private final ClusterMetadata metadata;

    /** Takes a producer's or a consumer's configuration. */
    public ClientNetwork(AbstractConfig config) {
        requestTimeoutNanos = TimeUnit.MILLISECONDS.toNanos(Math.max(1, config.getInt("request.timeout.ms")));
        long idleMillis = config.getLong("connections.max.idle.ms");
        idleNanos = idleMillis < 0 ? NEVER_NANOS : Math.min(NEVER_NANOS, TimeUnit.MILLISECONDS.toNanos(idleMillis));
        checksCluster = config.getBoolean("metadata.cluster.check.enable");
        secure = !config.getString("security.protocol").equalsIgnoreCase("PLAINTEXT");
        sendBufferBytes = config.getInt("send.buffer.bytes");
        receiveBufferBytes = config.getInt("receive.buffer.bytes");
        reconnect = backoff(config, "reconnect.backoff");
        setUp = backoff(config, "socket.connection.setup.timeout");
        LogContext log = new LogContext("[Wire] ");
        channels = ClientUtils.createChannelBuilder(config, Time.SYSTEM, log);
        try {
            metadata = new ClusterMetadata(config, log);
        } catch (RuntimeException e) {
            channels.close();
            throw e;
        }
    }

    private static ExponentialBackoff backoff(AbstractConfig config, String name) {
        return new ExponentialBackoff(config.getLong(name + ".ms"), 2, config.getLong(name + ".max.ms"), JITTER);
    }

    /** Whether Kafka's TLS or SASL lies between the clients and their sockets. */
    public boolean isSecure() {
        return secure;
    }

    /** Waits until the topic's partitions are known, or the thread is interrupted. */
    public TopicLeaders topic(String name) {
        return metadata.await(name);
    }

    long reconnectNanos(int failures) {
        return TimeUnit.MILLISECONDS.toNanos(reconnect.backoff(failures));
    }

    long setUpNanos(int failures) {
        return TimeUnit.MILLISECONDS.toNanos(setUp.backoff(failures));
    }

    /** Starts to connect. Each failure moves on to the host's next address. */
    SelectionKey connect(Node broker, int failures, Selector selector, BrokerConnection owner) throws IOException {
        InetAddress[] addresses = InetAddress.getAllByName(broker.host());
        SocketChannel socket = OpenFiles.socket();
        try {
            socket.configureBlocking(false);
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
            socket.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
            if (sendBufferBytes > 0) {
                socket.setOption(StandardSocketOptions.SO_SNDBUF, sendBufferBytes);
            }
            if (receiveBufferBytes > 0) {
                socket.setOption(StandardSocketOptions.SO_RCVBUF, receiveBufferBytes);
            }
            socket.connect(new InetSocketAddress(addresses[failures % addresses.length], broker.port()));
            return socket.register(selector, SelectionKey.OP_CONNECT, owner);
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    SocketTransport transport(Node broker, SelectionKey key, EventLoop loop) throws IOException {
        return secure
                ? new SecureTransport(broker.id(), key, channels, loop.secureBuffers)
                : new PlainTransport(key, loop.plainBuffers);
    }

    @Override
    public void close() {
        metadata.close();
        channels.close();
    }
}
