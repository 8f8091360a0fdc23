package io.openmessaging.benchmark.config;

/** What generated payloads hold. */
public enum PayloadFormat {
    /** OMB's: random bytes, and then zeros. */
    BYTES,
    JSON
}
