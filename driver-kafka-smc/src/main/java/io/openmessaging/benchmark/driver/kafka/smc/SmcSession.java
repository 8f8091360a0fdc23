package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The transport of one initialized driver, from before its first connection until it closes. */
final class SmcSession {
    private volatile @Nullable SmcTransport transport;
    private volatile Runnable switchOff = () -> {};
    private volatile boolean hasClients;

    void open(Settings file) {
        SmcTransport chosen = new SmcTransport(file);
        transport = chosen;
        switchOff = chosen.switchOn();
    }

    /** Returns its argument. */
    <T> List<T> noting(List<T> clients) {
        if (!clients.isEmpty()) {
            hasClients = true;
        }
        return clients;
    }

    /** The driver's own probes, and the transport's. */
    List<Probe> beside(List<Probe> others, boolean lead) {
        List<Probe> probes = new ArrayList<>(others);
        // A worker that was dealt no clients has no data connection to vouch for.
        if (hasClients || lead) {
            probes.add(Objects.requireNonNull(transport, "The driver is not initialized")
                    .workerProbe(lead));
        }
        return probes;
    }

    void close() {
        switchOff.run();
    }
}
