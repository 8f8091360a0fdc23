package io.openmessaging.benchmark.spi.child;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Finds loopback ports for a child to bind. Another process can still get there first: see {@link ChildMain#PORT_TAKEN}. */
public final class FreePorts {
    public static final String HOST = "127.0.0.1";

    // Below the range that outgoing connections draw from, so that a port stays free while its owner starts or
    // restarts.
    private static final int FIRST = 12_000;
    private static final int END = 32_000;
    private static final int ATTEMPTS = 10_000;

    private FreePorts() {}

    public static List<Integer> find(int count) {
        Set<Integer> ports = new LinkedHashSet<>();
        for (int attempt = 0; ports.size() < count; attempt++) {
            if (attempt == ATTEMPTS) {
                throw new BenchmarkException(
                        "Cannot find " + count + " free ports on " + HOST + "; is the loopback interface up?");
            }
            int port = ThreadLocalRandom.current().nextInt(FIRST, END);
            if (isFree(port)) {
                ports.add(port);
            }
        }
        return List.copyOf(ports);
    }

    /** A port on {@link #HOST}; 0 lets the system choose. */
    public static InetSocketAddress address(int port) throws IOException {
        return new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port);
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address(port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
