package io.openmessaging.benchmark.driver.kafka.usage;

import java.util.Map;

/** What one client has moved since it began. Read from a probe's thread, also after the client has closed. */
public interface ClientCounters {
    /** Bytes sent and received on its sockets, by the broker's id. A bootstrap address has a negative one. */
    Map<Integer, Long> exchanged();

    /** Bytes of the record batches that it sent, after compression. */
    default long written() {
        return 0;
    }
}
