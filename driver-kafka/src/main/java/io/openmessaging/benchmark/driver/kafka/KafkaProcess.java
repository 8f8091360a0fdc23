package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.spi.ServerKind;
import java.util.List;

/** A broker's process: Apache's, its native image, Confluent's, or an embedded one. */
public final class KafkaProcess implements ServerKind {
    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public boolean isStorage() {
        return false;
    }

    @Override
    public boolean matches(String program, List<String> arguments) {
        return program.equals("kafka.Kafka")
                || arguments.stream()
                        .anyMatch(argument ->
                                argument.matches("kafka\\.Kafka|[\\w.]+\\.(SupportedKafka|kafka\\.BrokerMain)"));
    }
}
