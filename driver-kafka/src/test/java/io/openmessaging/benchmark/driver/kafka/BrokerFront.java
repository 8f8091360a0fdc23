package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;

/** A listener on loopback that stands in front of the shared broker, and misbehaves in one way. */
final class BrokerFront implements AutoCloseable {
    /** Gives the response to a request, both without their length; null closes the connection. */
    @FunctionalInterface
    interface Behaviour {
        byte[] answer(short api, byte[] request) throws IOException;
    }

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    BrokerFront(Behaviour behaviour) throws IOException {
        Background.daemon("front", () -> {
                    while (!server.isClosed()) {
                        try {
                            Socket client = server.accept();
                            Background.daemon("front-client", () -> serve(client, behaviour))
                                    .start();
                        } catch (IOException e) {
                            return;
                        }
                    }
                })
                .start();
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static byte[] forward(byte[] request) throws IOException {
        BrokerAddress listener = BrokerAddress.parse(SharedBroker.ADDRESS).orElseThrow();
        try (Socket broker = new Socket(listener.host(), listener.port())) {
            write(broker, request);
            return read(broker);
        }
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    private static void serve(Socket client, Behaviour behaviour) {
        try (client) {
            while (true) {
                byte[] request = read(client);
                byte[] response = behaviour.answer(ByteBuffer.wrap(request).getShort(), request);
                if (response == null) {
                    return;
                }
                write(client, response);
            }
        } catch (IOException e) {
            return; // The client hung up.
        }
    }

    private static byte[] read(Socket socket) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        return in.readNBytes(in.readInt());
    }

    private static void write(Socket socket, byte[] frame) throws IOException {
        socket.getOutputStream()
                .write(ByteBuffer.allocate(4 + frame.length)
                        .putInt(frame.length)
                        .put(frame)
                        .array());
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
