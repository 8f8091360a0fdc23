package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import java.util.Map;

/** The Kafka driver with {@code client: wire}. */
public class KafkaWireDriver extends KafkaBenchmarkDriver {
    public KafkaWireDriver() {
        super(Map.of(KafkaDriverFile.CLIENT, "wire"));
    }
}
