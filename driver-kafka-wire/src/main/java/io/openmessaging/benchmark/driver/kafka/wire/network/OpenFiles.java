package io.openmessaging.benchmark.driver.kafka.wire.network;

import com.sun.management.UnixOperatingSystemMXBean;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.SocketChannel;
import java.util.Optional;

/** The limit on a process's open files, of which each connection is one. */
public final class OpenFiles {
    /** For jars, logs, selectors and the admin client. */
    private static final int SPARE = 256;

    private OpenFiles() {}

    /** The cause and the fix, if this process cannot have so many connections. */
    public static Optional<String> shortage(long connections) {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                ? shortage(connections, system.getMaxFileDescriptorCount())
                : Optional.empty();
    }

    static Optional<String> shortage(long connections, long limit) {
        return limit < 0 || connections + SPARE <= limit
                ? Optional.empty()
                : Optional.of("this host's clients need " + connections + " connections, and a process may open only "
                        + limit + " files; run `ulimit -n " + (connections + SPARE)
                        + "` first (root may have to raise the hard limit), or use fewer clients or more workers");
    }

    /** No broker is to blame when this fails, so it is not tried again. */
    static SocketChannel socket() {
        try {
            return SocketChannel.open();
        } catch (IOException e) {
            throw new BenchmarkException("Cannot open a socket: " + BenchmarkException.describe(e)
                    + "; each client has one for each broker, so raise `ulimit -n` or use more workers");
        }
    }
}
