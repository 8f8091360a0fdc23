package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Asks a broker who leads the partitions, with one plain Metadata request: this JVM has none of Kafka's classes. */
final class Leaders {
    private static final short METADATA = 3;
    private static final short VERSION = 4;
    private static final int ANSWER_MILLIS = 5_000;

    private Leaders() {}

    /** How many partitions each broker leads, outside Kafka's own topics. */
    static Map<Integer, Integer> count(int port) throws IOException {
        try (Socket socket = new Socket(InetAddress.getAllByName(FreePorts.HOST)[0], port)) {
            socket.setSoTimeout(ANSWER_MILLIS);
            // Length, API, version, correlation id, empty client id, all topics, create none.
            socket.getOutputStream()
                    .write(ByteBuffer.allocate(19)
                            .putInt(15)
                            .putShort(METADATA)
                            .putShort(VERSION)
                            .putInt(0)
                            .putShort((short) 0)
                            .putInt(-1)
                            .array());
            DataInputStream in = new DataInputStream(socket.getInputStream());
            return parse(ByteBuffer.wrap(in.readNBytes(in.readInt())));
        }
    }

    private static Map<Integer, Integer> parse(ByteBuffer response) {
        skip(response, 2 * Integer.BYTES); // Correlation id and throttle time.
        for (int brokers = response.getInt(); brokers > 0; brokers--) {
            skip(response, Integer.BYTES); // Id.
            text(response); // Host.
            skip(response, Integer.BYTES); // Port.
            text(response); // Rack.
        }
        text(response); // The cluster's id.
        skip(response, Integer.BYTES); // The controller's id.
        Map<Integer, Integer> led = new HashMap<>();
        for (int topics = response.getInt(); topics > 0; topics--) {
            skip(response, Short.BYTES); // Error.
            boolean internal = text(response).startsWith("__");
            skip(response, 1); // Kafka's own flag, which misses the tiered-storage topic.
            for (int partitions = response.getInt(); partitions > 0; partitions--) {
                skip(response, Short.BYTES + Integer.BYTES); // Error and index.
                led.merge(response.getInt(), internal ? 0 : 1, Integer::sum);
                skip(response, response.getInt() * Integer.BYTES); // Replicas.
                skip(response, response.getInt() * Integer.BYTES); // Those in sync.
            }
        }
        return led;
    }

    private static String text(ByteBuffer response) {
        byte[] bytes = new byte[Math.max(0, response.getShort())];
        response.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static void skip(ByteBuffer response, int bytes) {
        response.position(response.position() + bytes);
    }
}
