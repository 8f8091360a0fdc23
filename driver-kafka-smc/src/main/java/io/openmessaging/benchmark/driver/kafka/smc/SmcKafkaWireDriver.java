package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import java.util.Map;

/** The Kafka driver with {@code client: wire} and {@code transport: smc}. */
public final class SmcKafkaWireDriver extends KafkaBenchmarkDriver {
    public SmcKafkaWireDriver() {
        super(Map.of(KafkaDriverFile.CLIENT, "wire", "transport", "smc", "allowFallback", false));
    }
}
