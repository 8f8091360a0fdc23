package io.openmessaging.benchmark.config.value;

/** What generated payloads hold. */
public enum PayloadFormat {
    /** OMB's: random bytes, and then zeros. */
    BYTES,
    JSON
}
