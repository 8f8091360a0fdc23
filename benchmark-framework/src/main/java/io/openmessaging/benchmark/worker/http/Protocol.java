package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.probe.HostFacts;
import java.time.Duration;

/** The routes between a Brokerlab coordinator and its workers. All but {@link #HELLO} are POSTs that name their run. */
final class Protocol {
    /** Without a version, so that any two releases can tell each other apart. */
    static final String HELLO = "/brokerlab/hello";

    static final String PREFIX = "/brokerlab/v1/";
    static final String CLAIM = "claim";
    static final String RELEASE = "release";
    static final String HEARTBEAT = "heartbeat";
    static final String CLOCK = "clock";

    /** Followed by the interval's index. */
    static final String SNAPSHOT = "snapshot/";

    /** Followed by the command's name and the call's number, so that a repeated call is carried out once. */
    static final String COMMAND = "command/";

    static final String RUN_HEADER = "Brokerlab-Run";
    static final int BUSY = 409;
    static final int RUN_IS_OVER = 410;

    private Protocol() {}

    record Hello(String version, String fingerprint) {
        static final Hello OURS = new Hello(HostFacts.version(), MessageTypes.fingerprint());

        @Override
        public String toString() {
            return version + " (messages " + fingerprint + ")";
        }
    }

    /** Says how long either side may be silent before the other gives the run up, and the largest request. */
    record Grant(Duration silence, int bodyBytes) {}
}
