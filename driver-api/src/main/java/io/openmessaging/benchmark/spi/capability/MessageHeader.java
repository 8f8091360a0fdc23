package io.openmessaging.benchmark.spi.capability;

/** A name and a value that travel beside a payload. Messages may share the array, so it must be left as it is. */
@SuppressWarnings("ArrayRecordComponent") // Clients take arrays, and a copy would cost every message.
public record MessageHeader(String name, byte[] value) {
    /** The name of the header that holds the stamp, where the payload cannot. */
    public static final String STAMP = "brokerlab";
}
