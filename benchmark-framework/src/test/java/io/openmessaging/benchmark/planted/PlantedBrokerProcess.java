package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.spi.ServerKind;
import java.util.List;

/** Stands in for a driver's broker. */
public final class PlantedBrokerProcess implements ServerKind {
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
        return arguments.contains("kafka.Kafka");
    }
}
