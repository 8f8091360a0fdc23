package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What all of a worker's producers send, encoded once. Immutable. */
record Cargo(BatchTemplate template, List<byte[]> keys) {
    static Cargo of(BatchProducer.Content content, ProducerRules rules) {
        List<byte[]> keys = content.keys().stream()
                .map(key -> key.getBytes(StandardCharsets.UTF_8))
                .toList();
        byte[] anyKey = keys.isEmpty() ? null : keys.get(0);
        return new Cargo(
                new BatchTemplate(
                        content.payloads(),
                        anyKey,
                        rules.batchBytes(),
                        rules.linger().toMillis()),
                keys);
    }
}
