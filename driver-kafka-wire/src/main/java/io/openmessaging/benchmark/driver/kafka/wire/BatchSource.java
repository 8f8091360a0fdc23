package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What all of a worker's producers send: one layout of a batch, and the payloads to deal to its copies. Thread-safe. */
final class BatchSource {
    private final BatchTemplate template;
    private final List<byte[]> payloads;
    private final List<byte[]> keys;
    private final int producers;
    private final AtomicLong dealt = new AtomicLong();

    BatchSource(BatchProducer.Content content, int batchBytes, long lingerMillis, int producers) {
        this.producers = producers;
        payloads = content.payloads();
        keys = content.keys().stream()
                .map(key -> key.getBytes(StandardCharsets.UTF_8))
                .toList();
        template = new BatchTemplate(payloads.get(0), keys.isEmpty() ? null : keys.get(0), batchBytes, lingerMillis);
    }

    BatchTemplate template() {
        return template;
    }

    List<byte[]> keys() {
        return keys;
    }

    /** A buffer with the payloads that come after those of the last. */
    EncodedBatch newBatch(int records) {
        long first = dealt.getAndAdd(records);
        return template.copy(records, record -> payloads.get((int) ((first + record) % payloads.size())));
    }

    /** One producer's share of the payloads. More buffers than that would only hold the same again. */
    long bytesPerProducer() {
        return (long) payloads.size() * payloads.get(0).length / producers;
    }

    /** How many different payloads have gone into buffers. */
    long distinctPayloads() {
        return Math.min(dealt.get(), payloads.size());
    }
}
