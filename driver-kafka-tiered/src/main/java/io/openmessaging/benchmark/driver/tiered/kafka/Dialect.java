package io.openmessaging.benchmark.driver.tiered.kafka;

import java.util.Map;

/** The names that one kind of tiered storage uses. */
enum Dialect {
    KAFKA("remote.storage.enable", "local.retention.ms", "local.retention.bytes"),
    CONFLUENT("confluent.tier.enable", "confluent.tier.local.hotset.ms", "confluent.tier.local.hotset.bytes");

    final String enable;
    final String localMillis;
    final String localBytes;

    Dialect(String enable, String localMillis, String localBytes) {
        this.enable = enable;
        this.localMillis = localMillis;
        this.localBytes = localBytes;
    }

    /** Whether offsets show what is only remote. Confluent's tiering is not KIP-405, so they need not. */
    boolean tellsOffsets() {
        return this == KAFKA;
    }

    /** Topic settings under which nothing stays on the brokers. In Kafka, they roll the active segment too. */
    Map<String, String> evictAll() {
        return Map.of(localMillis, "1", localBytes, "0");
    }
}
