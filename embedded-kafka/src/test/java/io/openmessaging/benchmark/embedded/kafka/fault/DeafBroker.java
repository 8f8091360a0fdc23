package io.openmessaging.benchmark.embedded.kafka.fault;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** A broker that no signal reaches: it goes on answering, as a cluster with no topics, whatever is done to it. */
final class DeafBroker implements EmbeddedBroker, AutoCloseable {
    private final int id;
    private final ServerSocket server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    final AtomicInteger answers = new AtomicInteger();
    /** It claims the release that it is given, and still speaks as the old one. */
    private String version = "3.9.1";

    DeafBroker(int id) throws IOException {
        this.id = id;
        new Thread(this::serve).start();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                DataInputStream in = new DataInputStream(client.getInputStream());
                in.readNBytes(in.readInt());
                client.getOutputStream()
                        .write(ByteBuffer.allocate(44).putInt(40).array());
                answers.incrementAndGet();
            } catch (IOException closed) {
                // The loop's condition says whether that was the end.
            }
        }
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public int port() {
        return server.getLocalPort();
    }

    @Override
    public Condition condition() {
        return Condition.UP;
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public boolean isOnlyController() {
        return id == 1;
    }

    @Override
    public boolean isActiveController() {
        return id == 1;
    }

    @Override
    public void crash() {}

    @Override
    public void stop() {}

    @Override
    public void pause() {}

    @Override
    public void resume() {}

    @Override
    public void install(String wanted) {
        version = wanted;
    }

    @Override
    public void restart() {}

    @Override
    public void awaitReady() {}

    @Override
    public void close() throws IOException {
        server.close();
    }
}
