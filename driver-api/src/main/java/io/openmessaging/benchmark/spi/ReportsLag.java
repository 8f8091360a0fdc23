package io.openmessaging.benchmark.spi;

import java.util.OptionalLong;

/** A consumer that knows what it has yet to read, which tells lost messages from late ones. */
public interface ReportsLag {
    /** Messages that the system still holds for this consumer; empty while that is unknown. Must not block. */
    OptionalLong lag();
}
