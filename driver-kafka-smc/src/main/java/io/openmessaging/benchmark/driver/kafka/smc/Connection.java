package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Fallback;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.Mode;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.SmcSocket;
import java.net.InetSocketAddress;
import java.util.Optional;

/**
 * One end of a connection to a broker, and what carries its data.
 *
 * @param device the RDMA device, or empty
 * @param sendBytes the size of the SMC send buffer, or 0; likewise {@code receiveBytes}
 */
record Connection(
        Origin origin, String peer, Mode mode, Fallback fallback, String device, int sendBytes, int receiveBytes) {
    /** Who opened it, in words that follow a count. */
    enum Origin {
        OWN("from this worker"),
        LOCAL("from followers or other programs on this host"),
        REMOTE("accepted from other hosts"),
        /** The broker's end of a connection whose other end is on this host, and is counted there. */
        SECOND_END("");

        private final String words;

        Origin(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /** The socket is what the kernel's SMC table says of it; empty for plain TCP. */
    static Connection of(Origin origin, InetSocketAddress peer, Optional<SmcSocket> socket) {
        String address = BrokerPorts.format(peer);
        return socket.map(smc -> new Connection(
                        origin, address, smc.mode(), smc.fallback(), smc.device(), smc.sendBytes(), smc.receiveBytes()))
                .orElse(new Connection(origin, address, Mode.TCP, new Fallback(0, 0), "", 0, 0));
    }
}
