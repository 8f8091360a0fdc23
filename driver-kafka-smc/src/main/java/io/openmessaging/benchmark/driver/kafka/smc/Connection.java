package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Mode;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.SmcSocket;
import java.net.InetSocketAddress;
import java.util.Optional;

/**
 * One end of a connection to a broker, and what carries its data.
 *
 * @param socket what the kernel's SMC table says of it; empty for plain TCP
 */
record Connection(Origin origin, InetSocketAddress peer, Optional<SmcSocket> socket) {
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

    Mode mode() {
        return socket.map(SmcSocket::mode).orElse(Mode.TCP);
    }
}
