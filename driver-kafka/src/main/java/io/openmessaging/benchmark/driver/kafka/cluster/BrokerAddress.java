package io.openmessaging.benchmark.driver.kafka.cluster;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.Timeouts;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One address of a broker, examined with a plain socket, since Kafka's clients report most faults as a timeout. */
public record BrokerAddress(String host, int port) {
    private static final Pattern ADDRESS = Pattern.compile("(?:[\\w.%-]*://)?\\[?([\\w.%:-]+)]?:(\\d{1,5})");
    private static final int CONNECT_MILLIS = 3_000 * Timeouts.factor();
    private static final int ANSWER_MILLIS = 4_000 * Timeouts.factor();
    private static final short METADATA = 3;
    private static final short API_VERSIONS = 18;

    /** What a listener turned out to be, when asked in plain text. */
    enum Speaks {
        PLAINTEXT,
        SASL,
        TLS,
        NOTHING,
        SOMETHING_ELSE
    }

    /** The advertised brokers are known only for {@code PLAINTEXT}. */
    record Answer(Speaks speaks, List<BrokerAddress> advertised) {}

    /** Reads {@code host:port}, {@code [::1]:9092} or {@code SSL://host:port}. */
    public static Optional<BrokerAddress> parse(String address) {
        Matcher parts = ADDRESS.matcher(address.strip());
        return parts.matches() && Integer.parseInt(parts.group(2)) <= 65_535
                ? Optional.of(new BrokerAddress(parts.group(1), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    /** Tries all at once, and returns those that take no connection, each with the reason. */
    static Map<BrokerAddress, String> unreachable(Collection<BrokerAddress> listeners) throws InterruptedException {
        ExecutorService pool = Background.pool("kafka-connect");
        try {
            Map<BrokerAddress, Future<?>> attempts = new LinkedHashMap<>();
            for (BrokerAddress listener : listeners) {
                attempts.put(listener, pool.submit(() -> {
                    listener.connect().close();
                    return null;
                }));
            }
            Map<BrokerAddress, String> failures = new LinkedHashMap<>();
            new Deadline(Duration.ofMillis(CONNECT_MILLIS))
                    .failures(attempts)
                    .forEach((listener, cause) -> failures.put(listener, reason(cause)));
            return failures;
        } finally {
            pool.shutdownNow();
        }
    }

    private static String reason(Throwable cause) {
        String said = cause instanceof IOException ? String.valueOf(cause.getMessage()) : "no answer";
        return cause instanceof UnknownHostException ? "unknown host" : said;
    }

    /** Asks for the API versions, which need no log-in, and then for the brokers, which a SASL listener refuses. */
    Answer ask() {
        Speaks ifClosed = Speaks.SOMETHING_ELSE;
        try (Socket socket = connect()) {
            socket.setSoTimeout(ANSWER_MILLIS);
            DataInputStream in = new DataInputStream(socket.getInputStream());
            socket.getOutputStream().write(request(API_VERSIONS, 0, 0));
            int length = in.readInt();
            if (length >>> 16 == 0x1503) { // A TLS alert record.
                return new Answer(Speaks.TLS, List.of());
            }
            if (length < Integer.BYTES || length > 1 << 20 || in.readInt() != API_VERSIONS) {
                throw new EOFException();
            }
            in.skipNBytes(length - Integer.BYTES);
            ifClosed = Speaks.SASL;
            // Five zero bytes: an empty list of topics, and do not create any.
            socket.getOutputStream().write(request(METADATA, 4, 5));
            return new Answer(Speaks.PLAINTEXT, brokers(in));
        } catch (SocketTimeoutException e) {
            return new Answer(Speaks.NOTHING, List.of());
        } catch (IOException e) {
            return new Answer(ifClosed, List.of());
        }
    }

    /** A request with no client id and a body of zeros. Its correlation id is the API's key. */
    private static byte[] request(short api, int version, int bodyBytes) {
        return ByteBuffer.allocate(14 + bodyBytes)
                .putInt(10 + bodyBytes)
                .putShort(api)
                .putShort((short) version)
                .putInt(api)
                .array();
    }

    private static List<BrokerAddress> brokers(DataInputStream in) throws IOException {
        in.skipNBytes(3L * Integer.BYTES); // Length, correlation id and throttle time.
        List<BrokerAddress> brokers = new ArrayList<>();
        for (int left = Math.min(in.readInt(), 1_000); left > 0; left--) {
            in.skipNBytes(Integer.BYTES); // The broker's id.
            brokers.add(new BrokerAddress(in.readUTF(), in.readInt()));
            in.skipNBytes(Math.max(0, in.readShort())); // Its rack.
        }
        return brokers;
    }

    /** Tries each of the host's addresses, as Kafka's clients do. */
    public Socket connect() throws IOException {
        IOException failure = new UnknownHostException(host);
        InetAddress[] addresses = InetAddress.getAllByName(host);
        for (InetAddress address : addresses) {
            Socket socket = new Socket();
            try {
                socket.connect(
                        new InetSocketAddress(address, port), Math.max(1_000, CONNECT_MILLIS / addresses.length));
                return socket;
            } catch (IOException e) {
                socket.close();
                failure = e;
            }
        }
        throw failure;
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
