package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import java.util.Map;

/** The Kafka driver with a {@code tiering} section. */
public final class TieredKafkaDriver extends KafkaBenchmarkDriver {
    public TieredKafkaDriver() {
        super(Map.of(TieredFile.TIERING, Map.of()));
    }
}
