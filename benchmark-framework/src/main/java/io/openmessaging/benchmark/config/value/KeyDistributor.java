package io.openmessaging.benchmark.config.value;

/** How messages get their keys. */
public enum KeyDistributor {
    NO_KEY,
    KEY_ROUND_ROBIN,
    RANDOM_NANO,
    /** Skewed: the nth key is used in proportion to 1 / n^keySkew. */
    ZIPF
}
