package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A connection for three plain requests, in versions that every release takes: this JVM has none of Kafka's classes. */
final class BrokerSocket implements AutoCloseable {
    private static final int METADATA = 3;
    private static final int API_VERSIONS = 18;
    private static final int ELECT_LEADERS = 43;
    private static final int HEADER_BYTES = 10;
    private static final int ALL_TOPICS = -1;
    private static final int ANSWER_MILLIS = 5_000 * Timeouts.factor();

    private final Socket socket;

    /** The leader is negative when there is none. */
    record Placement(String topic, int leader, List<Integer> replicas, List<Integer> inSync) {}

    BrokerSocket(EmbeddedBroker broker) throws IOException {
        socket = new Socket(FreePorts.address(0).getAddress(), broker.port());
        socket.setSoTimeout(ANSWER_MILLIS);
    }

    /** Asks which requests it takes, and does not wait. */
    void ping() throws IOException {
        send(API_VERSIONS, 0, new byte[0]);
    }

    boolean hasAnswered() throws IOException {
        return socket.getInputStream().available() > 0;
    }

    /** The requests that it takes and their versions, which differ between any two series of releases. */
    ByteBuffer protocol() throws IOException {
        ping();
        return receive();
    }

    void electPreferredLeaders() throws IOException {
        send(
                ELECT_LEADERS,
                0,
                ByteBuffer.allocate(8).putInt(ALL_TOPICS).putInt(ANSWER_MILLIS).array());
        receive();
    }

    /** Of all topics, Kafka's own too. */
    List<Placement> partitions() throws IOException {
        send(METADATA, 4, ByteBuffer.allocate(5).putInt(ALL_TOPICS).array()); // The last byte: create none.
        ByteBuffer response = receive();
        skip(response, 2 * Integer.BYTES); // Correlation id and throttle time.
        for (int brokers = response.getInt(); brokers > 0; brokers--) {
            skip(response, Integer.BYTES); // Id.
            text(response); // Host.
            skip(response, Integer.BYTES); // Port.
            text(response); // Rack.
        }
        text(response); // The cluster's id.
        skip(response, Integer.BYTES); // The controller's id.
        List<Placement> found = new ArrayList<>();
        for (int topics = response.getInt(); topics > 0; topics--) {
            skip(response, Short.BYTES); // Error.
            String topic = text(response);
            skip(response, 1); // Whether it is internal.
            for (int partitions = response.getInt(); partitions > 0; partitions--) {
                skip(response, Short.BYTES + Integer.BYTES); // Error and index.
                found.add(new Placement(topic, response.getInt(), ids(response), ids(response)));
            }
        }
        return found;
    }

    private void send(int api, int version, byte[] body) throws IOException {
        // Length, API, version, correlation id and an empty client id.
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + HEADER_BYTES + body.length)
                        .putInt(HEADER_BYTES + body.length)
                        .putShort((short) api)
                        .putShort((short) version)
                        .putInt(0)
                        .putShort((short) 0)
                        .put(body)
                        .array());
    }

    private ByteBuffer receive() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        byte[] response = new byte[in.readInt()];
        in.readFully(response);
        return ByteBuffer.wrap(response);
    }

    private static List<Integer> ids(ByteBuffer response) {
        return Stream.generate(response::getInt).limit(response.getInt()).toList();
    }

    private static String text(ByteBuffer response) {
        byte[] bytes = new byte[Math.max(0, response.getShort())];
        response.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static void skip(ByteBuffer response, int bytes) {
        response.position(response.position() + bytes);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
