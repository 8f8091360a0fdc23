package io.openmessaging.benchmark.driver.kafka.wire.network;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's connection to one broker, made again when it is lost. Used under its client's lock. */
public final class BrokerConnection {
    private static final Logger LOG = LoggerFactory.getLogger(BrokerConnection.class);
    private static final List<ApiKeys> USED = List.of(ApiKeys.PRODUCE, ApiKeys.FETCH, ApiKeys.INIT_PRODUCER_ID);

    /** SASL keeps the highest correlation ids for itself. */
    private static final int CORRELATION_MASK = (1 << 30) - 1;

    private final ClientConnections client;
    private final ClientNetwork network;
    private final Deque<Call> unanswered = new ArrayDeque<>(8);
    private final short[] versions = new short[USED.size()];
    private final Consumer<ByteBuffer> responses = this::received;
    private Node broker;
    private Stage stage = Stage.CLOSED;
    private @Nullable SelectionKey key;
    private @Nullable SocketTransport transport;
    private @Nullable Writing writing;
    private int correlation;
    private int failures;

    /** The end of a back-off, or of a quota's delay. */
    private long notBeforeNanos = System.nanoTime();

    /** When the connection is given up if it is not open yet, or has stayed idle. */
    private long untilNanos;

    private final AtomicLong exchanged = new AtomicLong();

    private enum Stage {
        CLOSED,
        CONNECTING,
        LOGGING_IN,
        ASKING_VERSIONS,
        OPEN
    }

    /** Gets a response, whose bytes are valid only during the call, or a failure; neither if no response was wanted. */
    public interface Reply {
        void accept(@Nullable AbstractResponse response, @Nullable KafkaException failure);
    }

    private record Call(RequestHeader header, long deadlineNanos, Reply reply) {}

    private record Writing(RequestBytes bytes, boolean answered) {}

    BrokerConnection(ClientConnections client, ClientNetwork network, Node broker) {
        this.client = client;
        this.network = network;
        this.broker = broker;
    }

    public int brokerId() {
        return broker.id();
    }

    /** Sent and received, before any encryption. May be called on any thread. */
    long exchangedBytes() {
        return exchanged.get();
    }

    /** Whether it can take no request until the socket has something to tell. */
    boolean isBusy() {
        return stage == Stage.OPEN && (writing != null || unanswered.size() >= client.maxInFlight);
    }

    /** Whether a request can go now. If not, the client works again when that may have changed. */
    boolean ready(Node address, long nowNanos) {
        broker = address;
        if (notBeforeNanos - nowNanos > 0) {
            client.workAt(notBeforeNanos);
            return false;
        }
        if (stage == Stage.CLOSED) {
            if (client.loop.isCurrent()) {
                connect(nowNanos);
            } else {
                client.wakeUp();
            }
        }
        return stage == Stage.OPEN && !isBusy();
    }

    private void connect(long nowNanos) {
        stage = Stage.CONNECTING;
        untilNanos = nowNanos + network.setUpNanos(failures);
        client.workAt(untilNanos);
        try {
            key = network.connect(broker, failures, client.loop.selector, this);
            // A socket that connected at once is never selected for it.
            advance(key);
        } catch (IOException e) {
            lose(e);
        }
    }

    void selected() {
        client.guarded(() -> {
            try {
                if (key != null) {
                    advance(key);
                }
            } catch (IOException e) {
                lose(e);
            } catch (AuthenticationException e) {
                lose(e);
                client.refuse(e);
            }
        });
    }

    private void advance(SelectionKey selected) throws IOException {
        if (stage == Stage.CONNECTING) {
            if (!((SocketChannel) selected.channel()).finishConnect()) {
                return;
            }
            transport = network.transport(broker, selected, client.loop);
            stage = Stage.LOGGING_IN;
        }
        SocketTransport open = Objects.requireNonNull(transport);
        if (!open.handshake()) {
            return;
        }
        if (stage == Stage.LOGGING_IN) {
            stage = Stage.ASKING_VERSIONS;
            askVersions(ApiKeys.API_VERSIONS.latestVersion());
            return;
        }
        if (network.secure || selected.isReadable()) {
            open.read(responses);
        }
        flush();
    }

    private void askVersions(short version) {
        send(client.versionsRequest(broker).build(version), (response, failure) -> {
            if (response instanceof ApiVersionsResponse answer) {
                takeVersions(version, answer);
            }
        });
    }

    private void takeVersions(short asked, ApiVersionsResponse answer) {
        Errors error = Errors.forCode(answer.data().errorCode());
        if (error == Errors.UNSUPPORTED_VERSION && asked > 0) {
            askVersions((short) Math.max(0, Math.min(asked - 1, highest(answer, ApiKeys.API_VERSIONS))));
        } else if (error != Errors.NONE) {
            lose(error.exception());
        } else {
            for (int i = 0; i < versions.length; i++) {
                versions[i] = highest(answer, USED.get(i));
            }
            stage = Stage.OPEN;
            failures = 0;
        }
    }

    private static short highest(ApiVersionsResponse answer, ApiKeys api) {
        ApiVersionsResponseData.ApiVersion range = answer.apiVersion(api.id);
        return range == null ? -1 : (short) Math.min(range.maxVersion(), api.latestVersion(false));
    }

    /** The highest version, up to a limit, that both sides know. */
    public short version(ApiKeys api, int limit) {
        short version = (short) Math.min(limit, versions[USED.indexOf(api)]);
        if (version < api.oldestVersion()) {
            throw new UnsupportedVersionException("Broker " + broker.id() + " is too old for " + api.name);
        }
        return version;
    }

    /** For the next request. */
    public RequestHeader header(ApiKeys api, short version) {
        correlation = (correlation + 1) & CORRELATION_MASK;
        return new RequestHeader(api, version, client.clientId, correlation);
    }

    public void send(AbstractRequest request, Reply reply) {
        RequestHeader header = header(request.apiKey(), request.version());
        ByteBuffer body = request.serializeWithHeader(header);
        ByteBuffer whole = ByteBuffer.allocate(Integer.BYTES + body.remaining())
                .putInt(body.remaining())
                .put(body);
        send(header, new RequestBytes(1).add(whole.flip()), true, reply);
    }

    /** The reply may come before this returns. */
    public void send(RequestHeader header, RequestBytes bytes, boolean answered, Reply reply) {
        long now = System.nanoTime();
        unanswered.add(new Call(header, now + network.requestTimeoutNanos, reply));
        writing = new Writing(bytes, answered);
        exchanged.addAndGet(bytes.size());
        if (stage == Stage.OPEN) {
            untilNanos = now + network.idleNanos;
        }
        try {
            flush();
        } catch (IOException e) {
            lose(e);
        }
        if (writing != null && !client.loop.isCurrent()) {
            // The selector must learn that the socket is now watched for room.
            client.wakeUp();
        }
    }

    private void flush() throws IOException {
        Writing request = writing;
        if (request != null && transport != null && transport.write(request.bytes())) {
            writing = null;
            if (!request.answered()) {
                unanswered.removeLast().reply().accept(null, null);
            }
        }
    }

    private void received(ByteBuffer bytes) {
        Call call = unanswered.peek();
        if (call == null) {
            lose(new NetworkException("it answered what nobody asked"));
            return;
        }
        exchanged.addAndGet(Integer.BYTES + bytes.remaining());
        AbstractResponse response = AbstractResponse.parseResponse(bytes, call.header());
        unanswered.remove();
        long now = System.nanoTime();
        untilNanos = now + network.idleNanos;
        if (response.throttleTimeMs() > 0
                && response.shouldClientThrottle(call.header().apiVersion())) {
            notBeforeNanos = now + TimeUnit.MILLISECONDS.toNanos(response.throttleTimeMs());
        }
        call.reply().accept(response, null);
    }

    /** Gives up on a broker that is overdue, and otherwise sets the client's alarm for when it would be. */
    void checkTime(long nowNanos) {
        if (stage == Stage.CLOSED) {
            return;
        }
        Call oldest = stage == Stage.OPEN ? unanswered.peek() : null;
        long deadline = oldest == null ? untilNanos : oldest.deadlineNanos();
        if (deadline - nowNanos > 0) {
            client.workAt(deadline);
        } else if (oldest != null) {
            lose(new NetworkException("it did not answer within request.timeout.ms"));
        } else if (stage != Stage.OPEN) {
            lose(new NetworkException("it did not connect within socket.connection.setup.timeout.ms"));
        } else {
            close();
        }
    }

    private void lose(Exception cause) {
        if (stage == Stage.CLOSED) {
            return;
        }
        NetworkException failure =
                new NetworkException("Broker " + broker.id() + " disconnected: " + BenchmarkException.describe(cause));
        LOG.debug("{}: {}", client.clientId, failure.getMessage());
        close();
        notBeforeNanos = System.nanoTime() + network.reconnectNanos(failures++);
        client.findLeaders();
        client.wakeUp();
        for (Call call = unanswered.poll(); call != null; call = unanswered.poll()) {
            call.reply().accept(null, failure);
        }
    }

    /** Tells no reply. */
    void close() {
        try {
            if (transport != null) {
                transport.close();
            } else if (key != null) {
                key.channel().close();
            }
        } catch (IOException e) {
            LOG.debug("{}: closing a connection failed", client.clientId, e);
        }
        stage = Stage.CLOSED;
        key = null;
        transport = null;
        writing = null;
    }
}
