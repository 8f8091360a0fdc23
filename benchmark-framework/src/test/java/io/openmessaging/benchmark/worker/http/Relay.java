package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.Daemons;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The network between a coordinator and a worker, which a test can cut and read. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("relay"));
    private final ByteArrayOutputStream recording = new ByteArrayOutputStream();
    private volatile boolean partitioned;

    Relay(int target) throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
                sockets.addAll(List.of(near, far));
                threads.execute(() -> carry(near, far));
                threads.execute(() -> carry(far, near));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** All that has passed in either direction, a character for each byte. */
    String recorded() {
        return recording.toString(StandardCharsets.ISO_8859_1);
    }

    /** From now on bytes vanish, and neither side is told. */
    void partition() {
        partitioned = true;
    }

    /** Breaks the present connections, and accepts new ones. */
    void reset() {
        Closing.within(Duration.ofSeconds(10), "sockets", sockets);
    }

    private void carry(Socket from, Socket to) {
        byte[] bytes = new byte[65_536];
        try {
            to.setTcpNoDelay(true);
            for (int read; (read = from.getInputStream().read(bytes)) >= 0; ) {
                recording.write(bytes, 0, read);
                if (!partitioned) {
                    to.getOutputStream().write(bytes, 0, read);
                }
            }
            if (!partitioned) {
                to.close();
            }
        } catch (IOException closed) {
            sockets.remove(from);
        }
    }

    /** As when the process at the other end is killed. */
    @Override
    public void close() {
        Closing.within(Duration.ofSeconds(10), "listener", List.of(listener));
        reset();
        threads.shutdownNow();
    }
}
