package io.openmessaging.benchmark.driver.kafka.wire;

import java.time.Duration;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The producer properties that shape batches and retries, read once. */
record ProducerRules(
        short acks,
        boolean idempotent,
        int maxInFlight,
        int batchBytes,
        int requestBytes,
        long bufferBytes,
        Duration linger,
        int retries,
        Duration deliveryTimeout,
        long backoffMillis,
        long maxBackoffMillis) {
    static ProducerRules of(ProducerConfig config) {
        int requestBytes = config.getInt(ProducerConfig.MAX_REQUEST_SIZE_CONFIG);
        long linger = config.getLong(ProducerConfig.LINGER_MS_CONFIG);
        // As Kafka's producer raises the default.
        long deliveryTimeout = Math.max(
                config.getInt(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG),
                linger + config.getInt(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG));
        return new ProducerRules(
                Short.parseShort(config.getString(ProducerConfig.ACKS_CONFIG)),
                config.getBoolean(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG),
                config.getInt(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION),
                Math.min(requestBytes, config.getInt(ProducerConfig.BATCH_SIZE_CONFIG)),
                requestBytes,
                config.getLong(ProducerConfig.BUFFER_MEMORY_CONFIG),
                Duration.ofMillis(linger),
                config.getInt(ProducerConfig.RETRIES_CONFIG),
                Duration.ofMillis(deliveryTimeout),
                config.getLong(ProducerConfig.RETRY_BACKOFF_MS_CONFIG),
                config.getLong(ProducerConfig.RETRY_BACKOFF_MAX_MS_CONFIG));
    }

    /** Doubles with each failure. */
    long backoffNanos(int failures) {
        double millis = Math.min((double) maxBackoffMillis, Math.scalb((double) backoffMillis, failures - 1));
        return (long) (millis * 1e6);
    }
}
