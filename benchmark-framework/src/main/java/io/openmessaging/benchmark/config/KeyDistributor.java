package io.openmessaging.benchmark.config;

/** How messages get their keys. */
public enum KeyDistributor {
    NO_KEY,
    KEY_ROUND_ROBIN,
    RANDOM_NANO
}
