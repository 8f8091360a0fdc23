package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import java.util.Map;

/** The Kafka driver with {@code transport: smc}. */
public final class SmcKafkaBenchmarkDriver extends KafkaBenchmarkDriver {
    public SmcKafkaBenchmarkDriver() {
        super(Map.of("transport", "smc", "allowFallback", false));
    }
}
